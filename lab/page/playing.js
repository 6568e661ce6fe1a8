// The Play screen. Either side is a person or the engine.

function makePlayScreen(app) {
  const {shelf} = app;
  const nextTurn = makeTurns();
  let game;
  let reference;
  let position;
  /** The tab keeps one for each game, through a reload or a look at another game. */
  let record;
  const recordName = () => `${game.name} ${game.hash}`;
  let played = [];
  let isPaused = false;

  const players = [['', 'You'], ...shelf.welcome.strengths.map((name, strength) => [String(strength), `Engine: ${name}`])];
  const seats = {white: dropDown(players, reseat), black: dropDown(players, reseat)};
  seats.white.value = remembered.white ?? '';
  seats.black.value = remembered.black ?? '1';
  const isPerson = side => seats[side].value === '';
  const isWatched = () => !isPerson('white') && !isPerson('black');
  const isOver = () => Boolean(position.ending || record.resigned);

  function reseat() {
    for (const side of ['white', 'black']) remember(side, seats[side].value);
    table.flip(isPerson('black') && !isPerson('white'));
    isPaused = false;
    return update();
  }

  const nameOfSeat = side => isPerson(side) ? 'You' : `fairylab (${shelf.welcome.strengths[seats[side].value]})`;
  const tags = () => record.tags ?? {white: nameOfSeat('white'), black: nameOfSeat('black'), date: new Date().toLocaleDateString('sv').replaceAll('-', '.')};
  const request = more => ({game: reference, ...record, known: played.length, ...tags(), ...more});

  async function update(question = 'position', more = {}, wait) {
    const isLatest = nextTurn();
    const [answer] = await Promise.all([ask(question, request(more)), wait]);
    if (!isLatest()) return;
    position = answer;
    played = [...played, ...position.played];
    record = {...record, fen: position.start, moves: played.map(({move}) => move)};
    // The seats may be changed for the next game, but this one has had its players.
    if (isOver()) record.tags = tags();
    sessionStorage.setItem(recordName(), JSON.stringify(record));
    const thinks = !isOver() && !isPerson(position.side) && !isPaused;
    show(thinks);
    // A game that is watched goes slowly enough to follow.
    if (thinks) update('reply', {strength: Number(seats[position.side].value)}, pause(isWatched() ? 400 : 150));
  }

  function show(thinks) {
    const text = record.resigned ? `${capitalised(record.resigned)} has resigned` :
      thinks ? `The engine is thinking for ${capitalised(position.side)}` : turnText(position);
    table.show({game, position, last: played.at(-1), movable: !isOver() && isPerson(position.side)}, text);
    sheet.show(game, played, played.length);
    kept.textContent = position.saved ? `The game is kept as ${position.saved}.` : '';
    setUsable(takeBack, played.length > 0);
    setUsable(resign, !isOver() && !isWatched() && played.length > 0);
    pauser.hidden = !isWatched() || isOver();
    pauser.textContent = isPaused ? 'Go on' : 'Pause';
    Object.assign(root.dataset, {plies: played.length, record: recordName()});
  }

  function newGame() {
    played = [];
    isPaused = false;
    record = {seed: Math.floor(Math.random() * 2 ** 32), moves: []};
    return update('position', {shuffle: true});
  }

  /** It goes back to a person's last move, or in a watched game by one ply. */
  function goBack() {
    if (played.length === 0) return;
    isPaused = isWatched();
    if (!record.resigned) played = played.slice(0, isPaused ? -1 : Math.max(0, played.findLastIndex(({side}) => isPerson(side))));
    record = {...record, moves: played.map(({move}) => move), resigned: undefined, tags: undefined};
    return update();
  }

  function giveUp() {
    if (isOver() || isWatched() || played.length === 0) return;
    record.resigned = isPerson(position.side) ? position.side : ['white', 'black'].find(isPerson);
    return update();
  }

  async function savePgn() {
    const {pgn, saved} = await ask('pgn', request());
    refill(kept, `The game is kept as ${saved}. `, saveLink(saved.split('/').at(-1), pgn, 'Download it'));
  }

  const analyse = ply => app.show('Analyse', {game: reference, fen: record.fen, moves: record.moves, ply});
  const table = makeTable({onMove: move => update('position', {moves: [...record.moves, move]}), onTyped: typed => update('position', {typed})});
  const sheet = makeSheet(analyse);
  const kept = html('p', {class: 'aside', role: 'status'});
  const takeBack = button('Take back', goBack);
  const resign = button('Resign', giveUp);
  const pauser = button('', () => {
    isPaused = !isPaused;
    return update();
  });
  const rules = html('div');
  const root = html('div', {}, html('div', {class: 'desk'}, table.root, html('div', {}, table.status,
    html('div', {class: 'controls'}, button('New game', newGame, {class: 'main'}), takeBack, pauser, button('Flip', () => table.flip()), resign),
    html('div', {class: 'controls'}, labelled('White', seats.white), labelled('Black', seats.black)),
    sheet.root, table.typing,
    html('div', {class: 'controls'}, button('Save as PGN', savePgn), button('Analyse this game', () => analyse(played.length))), kept)),
  html('details', {}, html('summary', {}, 'The rules'), rules));

  async function enter() {
    const isLatest = nextTurn();
    const chosen = shelf.gameOf();
    const exhibit = await ask('rules', {game: chosen});
    if (!isLatest()) return;
    [reference, game] = [chosen, exhibit];
    refill(rules, rulesSection({game}), aside(`The engine’s weights: ${game.weights}.`));
    played = [];
    record = JSON.parse(sessionStorage.getItem(recordName()));
    await (record ? update() : newGame());
    table.flip(isPerson('black') && !isPerson('white'));
  }

  return {root, enter, leave: nextTurn};
}
