// The frame of the page: the choice of game, the four screens, and what goes wrong outside any of them.

const SCREEN_MAKERS = {Design: makeDesignScreen, Play: makePlayScreen, Analyse: makeAnalysisScreen, Study: makeStudyScreen};

class App {
  #picker = document.getElementById('game');
  #trouble = document.getElementById('trouble');
  #screens = new Map();
  #current;

  constructor(shelf) {
    this.shelf = shelf;
    for (const [name, make] of Object.entries(SCREEN_MAKERS)) {
      const screen = {name, ...make(this), tab: button(name, () => this.show(name))};
      screen.root.hidden = true;
      screen.root.id = name.toLowerCase();
      this.#screens.set(name, screen);
      document.querySelector('main').append(screen.root);
      document.getElementById('screens').append(screen.tab);
    }
    this.#picker.addEventListener('change', () => this.choose(JSON.parse(this.#picker.value)));
    addEventListener('keydown', event => this.#current?.onKey?.(event));
    addEventListener('focus', async () => await this.lookAgain() && this.show());
    addEventListener('beforeunload', event => [...shelf.drafts.values()].every(draft => draft.isSaved) || event.preventDefault());
  }

  /** A screen that cannot show the game, as it has an error, is hidden behind the reason. */
  async show(name = this.#current.name, what = undefined) {
    this.#current?.leave?.();
    const screen = this.#screens.get(name);
    this.#current = screen;
    remember('screen', name);
    this.#trouble.hidden = true;
    for (const other of this.#screens.values()) {
      other.root.hidden = other !== screen;
      other.tab.setAttribute('aria-current', other === screen ? 'page' : 'false');
    }
    document.title = `${name} · fairylab`;
    try {
      await screen.enter(what);
    } catch (error) {
      screen.root.hidden = true;
      throw error;
    }
  }

  async choose(choice, screen) {
    try {
      await this.shelf.choose(choice);
    } finally {
      this.showChoice();
    }
    await this.show(screen);
  }

  /** Opens a file that the program has just written, at its last section. */
  async openNew({file}) {
    this.shelf.drafts.delete(file);
    await this.shelf.lookAgain();
    const {sections} = this.shelf.files.designs.find(design => design.file === file);
    await this.choose({file, section: sections.length - 1}, 'Design');
    this.#screens.get('Design').tab.focus();
    scrollTo(0, 0);
  }

  /** Returns whether the chosen design has changed on the disk. */
  async lookAgain() {
    const hasChanged = await this.shelf.lookAgain();
    this.showChoice();
    return hasChanged;
  }

  showChoice() {
    const listed = JSON.stringify(this.shelf.ownGames());
    if (this.#picker.dataset.listed !== listed) refill(this.#picker, this.shelf.options()).dataset.listed = listed;
    this.#picker.value = JSON.stringify(this.shelf.chosen);
  }
}

function showRefusals() {
  const trouble = document.getElementById('trouble');
  addEventListener('unhandledrejection', event => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    trouble.textContent = sentenceOf(event.reason.message);
    trouble.hidden = false;
  });
}

/** It opens where the tab was, or else at the design that was saved last. */
async function openLab() {
  const shelf = new Shelf(await ask('welcome'));
  const app = new App(shelf);
  await app.lookAgain();
  const readable = shelf.files.designs.filter(({stamp}) => stamp);
  const isThere = choice => choice?.shipped || readable.some(({file}) => file === choice?.file);
  const newest = readable.length > 0 && {file: readable[0].file, section: 0};
  await app.choose([remembered.game, newest, shelf.chosen].find(isThere), remembered.screen ?? 'Design');
}

Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
offerThemes();
showRefusals();
openLab();
