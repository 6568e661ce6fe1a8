// The sections with a board that moves: the opening explorer and the game viewer.

/**
 * A board with buttons, beside a panel. The owner gives `go(ply)`, `ply()` and `keys`, and calls `show`.
 * @param {{name: string, help: string, panel: *, ply: function(): number, go: function(number): void,
 *          keys?: Object<string, function(): void>, onEnter?: function(): void, onSquare?: function(string): void}} owner
 */
function makeStage(game, owner) {
  let flipped = false;
  let shown;
  const board = html('div', {class: 'stage', tabindex: 0, role: 'application', 'aria-label': `${owner.name}. ${owner.help}`,
    onkeydown: ({key}) => key === 'Enter' && owner.onEnter?.(),
    onclick: ({target}) => owner.onSquare?.(target.closest('[data-square]')?.dataset.square)});
  const status = html('p', {class: 'status', role: 'status'});
  const steps = [
    ['Start', 'Home', () => owner.go(0)],
    ['Back', 'ArrowLeft', () => owner.go(owner.ply() - 1)],
    ['Next', 'ArrowRight', () => owner.go(owner.ply() + 1)],
    ['End', 'End', () => owner.go(Infinity)],
    ['Flip', 'f', () => { flipped = !flipped; show(shown); }],
  ];
  const buttons = steps.map(([name, , onclick]) => html('button', {type: 'button', onclick}, name));
  const keys = {...Object.fromEntries(steps.map(([, key, act]) => [key, act])), ...owner.keys};

  /** @param {{placement: string, marked: string[], text: string, atEnd: boolean}} state */
  function show(state) {
    shown = state;
    refill(board, drawBoard(game, state.placement, {marked: state.marked, flipped}));
    status.textContent = state.text;
    buttons.slice(0, 4).forEach((button, place) => button.setAttribute('aria-disabled', place < 2 ? owner.ply() === 0 : state.atEnd));
    // The button that had the focus may have been redrawn, and the keys must go on working.
    if (focusWasInside && !root.contains(document.activeElement)) board.focus({preventScroll: true});
    if (focusWasInside) keepInView();
    focusWasInside = false;
  }

  /** On a screen too low for all of it, the board comes first. */
  function keepInView() {
    for (const part of [root, board]) part.scrollIntoView({block: 'nearest'});
  }

  let focusWasInside = false;
  const root = html('div', {class: 'halves player', onkeydown: event => {
    if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    focusWasInside = true;
    keys[event.key]();
  }}, html('div', {}, board, html('div', {class: 'steps'}, buttons)), html('div', {}, status, owner.panel));
  root.addEventListener('click', () => { focusWasInside = true; }, {capture: true});
  return {root: [root, aside(owner.help)], show, status};
}

/** The turns that these moves finish. After a move that is marked `again`, the same side moves once more. */
const turnsIn = moves => moves.filter(({again}) => !again).length;

function explorer(game) {
  const book = game.explorer;
  const line = [];
  let chosen = 0;
  let picked;  // the square that the reader clicked first
  const sheet = html('div', {class: 'card score-sheet short'});
  const list = html('div', {class: 'choices'});
  const here = () => line.length > 0 ? line.at(-1).to : 0;
  const choices = () => book.positions[here()] ?? [];

  function push(move) {
    const ply = book.first_ply + turnsIn(line);
    line.push({...move, number: `${Math.floor(ply / 2) + 1}${ply % 2 ? '...' : '.'}`});
  }

  function settle(choice = 0) {
    chosen = choice;
    picked = undefined;
    draw();
  }

  function go(ply) {
    if (ply < line.length) {
      const [undone] = line.splice(Math.max(ply, 0));
      return settle(Math.max(0, choices().findIndex(({uci}) => uci === undone?.uci)));
    }
    // A line may come round to a position again, and then has no end.
    const seen = new Set();
    for (let choice = chosen; line.length < ply && choices().length > 0 && !seen.has(here()); choice = 0) {
      seen.add(here());
      push(choices()[choice]);
    }
    settle();
  }

  function play(choice) {
    chosen = choice;
    go(line.length + 1);
  }

  function onSquare(square) {
    const goes = (from, to) => choices().findIndex(({uci}) => String(squaresOf(uci)) === String([from, to].filter(Boolean)));
    const choice = goes(picked, square);
    if (square && choice >= 0) return play(choice);
    picked = square !== picked && choices().some(({uci}) => squaresOf(uci)[0] === square) ? square : undefined;
    draw();
  }

  /** The marked move is the one that the right arrow and Enter play. */
  function mark(choice) {
    chosen = choice;
    markCurrent([...list.children], chosen);
    scrollWithin(list, list.children[chosen]);
    const last = line.at(-1);
    stage.status.textContent = choices().length > 0 ?
      `${(book.first_ply + turnsIn(line)) % 2 ? 'Black' : 'White'} to move: ${choices()[chosen].san}` :
      `${last.to === null ? 'This page has no more of the line' : 'The book ends here'}, at ${last.score}.`;
  }

  function draw() {
    const last = line.at(-1);
    refill(sheet, moveButtons(game, line, go));
    refill(list, choices().map(({san, score}, choice) => html('button', {type: 'button', onclick: () => play(choice), onfocus: () => mark(choice)},
      html('b', {}, san), html('span', {}, score))));
    sheet.scrollLeft = sheet.scrollWidth;
    mark(chosen);
    const targets = choices().map(({uci}) => squaresOf(uci)).filter(([from]) => from === picked).flat();
    stage.show({
      placement: last?.board ?? game.board,
      marked: picked ? targets : marksOf(last),
      atEnd: choices().length === 0,
      text: stage.status.textContent,
    });
  }

  const choose = step => () => choices().length > 0 && settle((chosen + step + choices().length) % choices().length);
  const stage = makeStage(game, {
    name: 'Opening explorer', panel: [sheet, list], ply: () => line.length, go, onSquare, onEnter: () => play(chosen),
    keys: {ArrowUp: choose(-1), ArrowDown: choose(1)},
    help: 'Click a move, or its two squares. Keys: ↑ and ↓ choose, → or Enter plays, ← takes back, F flips.',
  });
  draw();
  return stage.root;
}

function openingsSection({game, book}) {
  if (!game.explorer && !book) return null;
  const {size, origin, positions} = game.explorer ?? {};
  return [
    game.explorer && [
      aside(`The book has ${count(size)} positions, ${origin}`, positions.length < size && `; the ${count(positions.length)} likeliest are here`,
        '. Scores are the engine’s, for White, in pawns. They have no ranges.'),
      explorer(game)],
    book && html('details', {open: !game.explorer}, html('summary', {}, 'The main lines'),
      html('ul', {}, book.main_lines.map(({line}) => html('li', {}, line)))),
  ];
}

function outcomeText({result, termination}) {
  return `${{'1-0': 'White wins', '0-1': 'Black wins'}[result] ?? 'Drawn'} by ${endingText(termination)}`;
}

function viewer(game, record, name = 'Game viewer') {
  let ply = 0;
  const buttons = moveButtons(game, record.moves, go);
  const sheet = html('div', {class: 'card score-sheet'}, buttons);

  function go(wanted) {
    ply = Math.max(0, Math.min(wanted, record.moves.length));
    const move = record.moves[ply - 1];
    const atEnd = ply === record.moves.length;
    markCurrent(buttons, ply - 1);
    scrollWithin(sheet, buttons[ply - 1]);
    const played = move ? `${move.number} ${move.san}${move.score && !atEnd ? ` (${move.score})` : ''}` : 'The start';
    stage.show({placement: move?.board ?? record.board, marked: marksOf(move), atEnd,
      text: atEnd ? `${played}. ${outcomeText(record)}.` : played});
  }

  const stage = makeStage(game, {name, panel: sheet, ply: () => ply, go,
    help: 'Click a move. Keys: ← and → step, Home and End jump, F flips.'});
  go(0);
  return stage.root;
}

function gamesSection({game}) {
  if (!game.games) return null;
  const options = game.games.map(record =>
    [`${record.number}: ${outcomeText(record)}, ${Math.ceil(turnsIn(record.moves) / 2)} moves`, record]);
  return [
    aside(`The first games with each result, at ${game.games[0].pace}. Scores are the mover’s view of White’s lead, in pawns.`),
    withPickers('games', {record: {label: 'Game', options}}, ({record}) => viewer(game, record)),
  ];
}
