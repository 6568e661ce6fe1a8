// Where a design begins: as a child of a shipped game, as a copy, or from a pasted text.

function makeStart(app) {
  const {shelf} = app;
  const trouble = errorLine();
  const name = textInput({value: 'my-game', required: true});
  const parent = dropDown([], () => preview());
  const pasted = pasteOrOpen('Paste an ini section, or an Interactive Diagram', trouble);
  const board = html('div');
  const nextTurn = makeTurns();

  const create = source => refusedInto(trouble, async () => app.openNew(await ask('create', {name: name.value, ...source})));
  const createFromGame = () => create({game: shelf.gameOf(JSON.parse(parent.value))});

  async function preview() {
    const isLatest = nextTurn();
    const game = await refusedInto(trouble, () => ask('rules', {game: shelf.gameOf(JSON.parse(parent.value))}));
    if (isLatest()) refill(board, game && drawBoard(game, game.board));
  }

  const root = html('div', {class: 'halves'},
    html('div', {class: 'card'}, html('h2', {}, 'Start a game of your own'),
      aside(`It is kept as an ini file in ${shelf.welcome.folder}. A shipped game can also be played and studied as it is.`),
      formOf({}, createFromGame, html('div', {class: 'controls'}, labelled('Name', name)),
        html('div', {class: 'controls'}, labelled('Start from', parent), html('button', {class: 'main'}, 'Create'))),
      html('details', {}, html('summary', {}, 'Or start from a text'), pasted.root,
        html('p', {}, button('Create from the text', () => create({pasted: pasted.area.value})))),
      trouble),
    board);

  function show() {
    refill(parent, shelf.options());
    parent.value = JSON.stringify(shelf.chosen);
    parent.selectedIndex = Math.max(parent.selectedIndex, 0);
    return preview();
  }

  return {root, show};
}
