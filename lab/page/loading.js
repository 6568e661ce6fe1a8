// The two ways to bring something to the Analyse screen: to set up a position, and to load a game.

/** @param {function(string): void} onDone gets the FEN, or nothing if the user gives up */
function makeSetUp(onDone) {
  const inTurn = makeQueue();
  const trouble = errorLine();
  let game;
  let reference;
  let state;

  const update = (edit, typed) => inTurn(() => refusedInto(trouble, async () => {
    state = await ask('set-up', {game: reference, fen: typed ?? state.fen, edit});
    placer.show(game, state.fen.split(' ')[0]);
    setValue(fen, state.fen);
    side.value = state.side;
    problem.textContent = state.problem ? `This cannot be played from yet: ${state.problem}.` : '';
  }));

  const placer = makePlacer(update);
  const side = dropDown([['white', 'White'], ['black', 'Black']], () => update({side: side.value}));
  const fen = textInput({class: 'code wide', oninput: () => update(undefined, fen.value)});
  const problem = html('p', {class: 'problem warning', role: 'status'});
  const finish = () => inTurn(() => !state.problem && !trouble.textContent && onDone(state.fen));
  const root = html('div', {class: 'desk'}, placer.root, formOf({}, finish, html('h2', {}, 'Set up a position'),
    html('div', {class: 'controls'}, labelled('To move', side), button('Clear', () => update({clear: true})),
      button('The array', () => update(undefined, ''))),
    html('div', {class: 'controls'}, labelled('FEN', fen)), trouble, problem,
    html('div', {class: 'controls'}, html('button', {class: 'main'}, 'Analyse it'), button('Cancel', () => onDone()))));

  async function open(shownGame, shownReference, start) {
    [game, reference] = [shownGame, shownReference];
    await update(undefined, start);
    side.focus({preventScroll: true});
  }

  return {root, open};
}

/** @param {function(): Object} gameOf gives the rules for games that name none @param {function(Object): void} onGame */
function makeLoader(shelf, gameOf, onGame) {
  const trouble = errorLine();
  const pasted = pasteOrOpen('Paste a game in PGN, or only its moves', trouble);
  const found = html('div');

  const load = source => refusedInto(trouble, async () => {
    const {games, warnings} = await ask('load', {game: gameOf(), ...source});
    const picked = dropDown(games.map(({title}, place) => [String(place), `${place + 1}. ${title}`]), () => onGame(games[picked.value]));
    refill(found, games.length > 1 && labelled('Which', picked), warnings.map(text => html('p', {class: 'problem warning'}, sentenceOf(text))));
    await onGame(games[0]);
  });

  const saved = dropDown([], () => saved.value && load({saved: saved.value}));
  const root = html('details', {ontoggle: async () => {
    if (!root.open) return;
    await shelf.lookAgain();
    refill(saved, optionsOf([['', 'Choose one'], ...shelf.files.games.map(({file, seconds}) =>
      [file, `${new Date(1000 * seconds).toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'})}: ${file}`])]));
    saved.parentNode.hidden = shelf.files.games.length === 0;
  }}, html('summary', {}, 'Load a game'), html('div', {class: 'controls'}, labelled('A saved game', saved)), pasted.root,
  html('p', {}, button('Load the text', () => load({pgn: pasted.area.value}))), trouble, found);
  return root;
}
