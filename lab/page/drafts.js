// The designs that are open in this tab: each one's text, what is on the disk, and the way back.

class Draft {
  #undone = [];
  #earlier = [];
  #lastChange = {};

  constructor({file, text, stamp}) {
    Object.assign(this, {file, text, stamp, savedText: text});
  }

  get isSaved() { return this.text === this.savedText; }
  get canUndo() { return this.#earlier.length > 0; }
  get canRedo() { return this.#undone.length > 0; }

  /** Typing that goes on in one `field` is undone as a whole. */
  change(text, field) {
    if (text === this.text) return;
    const goesOn = field && field === this.#lastChange.field && Date.now() - this.#lastChange.time < 1500;
    if (!goesOn) this.#earlier.push(this.text);
    this.#lastChange = {field, time: Date.now()};
    this.#undone = [];
    this.text = text;
  }

  #step(from, to) {
    if (from.length === 0) return;
    to.push(this.text);
    this.text = from.pop();
    this.#lastChange = {};
  }

  undo() { this.#step(this.#earlier, this.#undone); }
  redo() { this.#step(this.#undone, this.#earlier); }

  /** Returns false, and writes nothing, if the file was changed outside and may not be overwritten. */
  async save(overwrite = false) {
    const saved = await ask('save', {file: this.file, text: this.text, stamp: this.stamp, overwrite});
    if (!saved.conflict) Object.assign(this, {stamp: saved.stamp, savedText: saved.text});
    return !saved.conflict;
  }

  /** Takes the file as it is on the disk. Undo brings this text back. */
  async reload() {
    const {text, stamp} = await ask('open', {file: this.file});
    this.change(text);
    Object.assign(this, {stamp, savedText: text, sections: undefined});
  }
}

/** What the folder has, and which game all the screens are about. */
class Shelf {
  drafts = new Map();
  files = {designs: [], games: []};
  /** @type {{shipped: string}|{file: string, section: number}} */
  chosen = {shipped: 'chess'};

  constructor(welcome) {
    this.welcome = welcome;
  }

  get draft() { return this.drafts.get(this.chosen.file); }

  /** A game as the program takes it, with any changes that are not saved yet. */
  gameOf(choice = this.chosen) {
    const draft = this.drafts.get(choice.file);
    return draft ? {text: draft.text, section: choice.section} : choice;
  }

  async choose(choice) {
    if (choice.file && !this.drafts.has(choice.file)) this.drafts.set(choice.file, new Draft(await ask('open', {file: choice.file})));
    this.chosen = choice;
    remember('game', choice);
  }

  /** A draft with no changes of its own follows its file. Returns whether the chosen one has. */
  async lookAgain() {
    this.files = await ask('files');
    // A design whose file has gone stays in the list while it is open, so that it can be saved again.
    const isGone = file => !this.files.designs.some(design => design.file === file);
    for (const draft of this.drafts.values()) {
      if (!isGone(draft.file)) continue;
      Object.assign(draft, {stamp: '', savedText: undefined});
      this.files.designs.push({file: draft.file, sections: []});
    }
    const before = this.draft?.text;
    for (const {file, stamp} of this.files.designs) {
      const draft = this.drafts.get(file);
      if (draft?.isSaved && stamp && stamp !== draft.stamp) await draft.reload();
    }
    return before !== this.draft?.text;
  }

  /** A choice and a label for each section of each design. */
  ownGames() {
    return this.files.designs.flatMap(({file, sections}) => {
      const names = this.drafts.get(file)?.sections ?? sections;
      return (names.length > 0 ? names : [file]).map((name, section) =>
        [JSON.stringify({file, section}), file === `${name}.ini` || file === name ? name : `${name} (${file})`]);
    });
  }

  /** Every game, for a `select` whose values are choices as JSON. */
  options() {
    const own = this.ownGames();
    return [own.length > 0 && html('optgroup', {label: 'Your designs'}, optionsOf(own)),
      html('optgroup', {label: 'Shipped games'}, optionsOf(this.welcome.shipped.map(name => [JSON.stringify({shipped: name}), name])))];
  }
}
