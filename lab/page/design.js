// The Design screen. The text is the design: every control asks the program to change the text, and shows the result.

function makeDesignScreen(app) {
  const {shelf} = app;
  const inTurn = makeQueue();
  let shownFile;

  /** `change` is an edit in the form that lab/design/edits.hpp describes, or nothing to show the text as it is. */
  const update = (change, field, {draft, chosen} = shelf) => inTurn(async () => {
    if (!draft) return;
    for (;;) {
      const {text} = draft;
      const view = await ask('design', {text, section: chosen.section, edit: change}).catch(error => {
        if (change || !(error instanceof Refusal)) throw error;
        return {text, written: {}, values: {}, problems: [{level: 'error', line: 0, keys: [], text: error.message}]};
      });
      // What was typed meanwhile has an update of its own, but an edit must be made again on top of it.
      if (draft.text === text) {
        draft.change(view.text, field);
        return chosen === shelf.chosen && follow(view);
      }
      if (!change) return;
    }
  });

  /** The chosen section keeps its name when others come and go above it, and its place when it is renamed. */
  function follow(view) {
    const {draft, chosen} = shelf;
    if (view.sections) {
      const place = view.sections.indexOf(draft.sections?.[chosen.section]);
      const hasMoved = place >= 0 && view.sections.length !== draft.sections.length && place !== view.section;
      draft.sections = view.sections;
      chosen.section = hasMoved ? place : view.section;
      app.showChoice();
      if (hasMoved) return void update();
    }
    show(view);
  }

  const boardTrouble = errorLine();
  const editBoard = (change, field) => refusedInto(boardTrouble, () => update(change, field));
  const mirror = html('input', {type: 'checkbox'});
  const placer = makePlacer(change => editBoard({kind: 'place', mirror: mirror.checked, ...change}));
  const sides = Array.from({length: 16}, (_, place) => String(place + 1));
  const [files, ranks] = ['files', 'ranks'].map(name => dropDown(sides, ({target}) => editBoard({kind: 'size', [name]: Number(target.value)})));
  const boardProblems = html('div');
  const board = html('section', {class: 'card', 'aria-label': 'Board'}, html('h2', {}, 'Board'), placer.root,
    html('div', {class: 'controls'}, labelled('Files', files), labelled('Ranks', ranks),
      button('Clear', () => editBoard({kind: 'place', clear: true})), checkbox('Do the same for the other side', mirror)),
    boardTrouble, boardProblems);
  const pieces = makePieces(update, option => makeField(option, update));
  const options = makeOptions(shelf.welcome.form, update);
  const source = makeSource(text => {
    shelf.draft.change(text, 'text');
    showState();
    update();
  });

  const travel = way => () => {
    shelf.draft[way]();
    // A field that has the focus would keep what was typed in it.
    if (document.activeElement.matches('input:not([type=checkbox])')) undo.focus();
    return update();
  };
  const undo = button('Undo', travel('undo'), {title: 'Ctrl+Z'});
  const redo = button('Redo', travel('redo'), {title: 'Ctrl+Shift+Z'});
  const state = html('span', {class: 'aside', role: 'status'});
  const conflict = html('div', {class: 'card notice', role: 'alert', hidden: true});

  async function save(overwrite = false) {
    const {draft} = shelf;
    conflict.hidden = await inTurn(() => draft.save(overwrite));
    refill(conflict, html('p', {}, `${draft.file} was changed outside the lab, so nothing is saved yet.`), html('div', {class: 'controls'},
      button('Load that file', async () => {
        await draft.reload();
        conflict.hidden = true;
        await update();
      }),
      button('Save mine, and keep that one as a backup', () => save(true))));
    if (!conflict.hidden) conflict.querySelector('button').focus();
    showState();
    await app.lookAgain();
  }

  function showState() {
    const {draft} = shelf;
    setUsable(undo, draft.canUndo);
    setUsable(redo, draft.canRedo);
    state.textContent = `${draft.file} ${draft.isSaved ? 'is saved' : 'has changes that are not saved'}.`;
  }

  function show(view) {
    source.show(view.text, view.problems);
    options.show(view);
    for (const part of [board, pieces.root]) part.inert = !view.game;
    refill(boardProblems, problemLines(view, 'startFen', 'maxFile', 'maxRank'));
    if (view.game) {
      if (shownFile !== shelf.draft.file) mirror.checked = view.game.symmetric;
      shownFile = shelf.draft.file;
      placer.show(view.game, view.game.board);
      pieces.show(view);
      files.value = view.game.files;
      ranks.value = view.game.ranks;
    }
    showState();
  }

  const start = makeStart(app);
  const editor = html('div', {},
    html('div', {class: 'controls actions'}, button('Save', () => save(), {class: 'main', title: 'Ctrl+S'}), undo, redo,
      button('New design', () => showStart(true)), state),
    conflict, html('div', {class: 'workbench'}, board, pieces.root, source.root, options.root));

  function showStart(isShown) {
    start.root.hidden = !isShown;
    editor.hidden = isShown;
    conflict.hidden = true;
    return isShown ? start.show() : update();
  }

  function onKey(event) {
    const key = (event.ctrlKey || event.metaKey) && !editor.hidden && event.key.toLowerCase();
    const act = {s: () => save(), z: travel(event.shiftKey ? 'redo' : 'undo'), y: travel('redo')}[key];
    // A field that is no part of the design has the browser's own undo.
    if (!act || (key !== 's' && event.target.matches('[type=search], form input'))) return;
    event.preventDefault();
    act();
  }

  return {root: html('div', {}, start.root, editor), enter: () => showStart(!shelf.draft), onKey};
}
