// The Analyse screen: a line of play, what the engine makes of each position, and the mistakes in it.

/** Each answer is shown while the next, deeper one is searched. */
const ANALYSIS_NODES = [20_000, 300_000, 3_000_000];

function drawAdvice(analysis, play) {
  const row = (kind, move, lead, text) => button([html('b', {}, lead), html('span', {}, text)], () => play(move), {'data-key': kind + move});
  return [
    analysis.exact && html('p', {class: 'exact'}, html('b', {}, `${analysis.exact.text}.`), ' That is exact, from a table of endings.'),
    html('div', {class: 'lines'}, analysis.lines.map(({move, lead, line}) => row('line', move, lead, line))),
    aside(`White’s lead in pawns, at depth ${analysis.depth}.`),
    analysis.book.length > 0 && html('div', {class: 'controls book'}, 'In the book:',
      analysis.book.map(({move, san, lead}) => row('book', move, san, lead))),
  ];
}

const drawEvaluation = ({evaluation}) => table('The evaluation', ['Without any search', 'White’s lead'],
  evaluation.map(({part, white_score: score}) => [part, signed(decimal(2))(score / 100)]));

function makeAnalysisScreen(app) {
  const {shelf} = app;
  const nextTurn = makeTurns();
  const nextReview = makeTurns();
  let game;
  let reference;
  let chosenHash;  // of the game that was chosen above when this line began
  let fen = '';
  let line = [];
  let mainLine;  // the line that was left for another move
  let ply = 0;
  let position;

  const requestAt = (plies, moves = line) => ({game: reference, fen, moves: moves.slice(0, plies).map(({move}) => move), known: plies});

  async function go(wanted) {
    const isLatest = nextTurn();
    ply = Math.max(0, Math.min(wanted, line.length));
    const answer = await ask('position', requestAt(ply));
    if (!isLatest()) return;
    position = answer;
    board.show({game, position, last: line[ply - 1], movable: !position.ending}, turnText(position));
    showLine();
    advice.classList.add('stale');
    if (position.ending) {
      redraw(advice, [], forward);
      refill(evaluation);
    }
    for (const nodes of position.ending ? [] : ANALYSIS_NODES) {
      const analysis = await ask('analyse', {...requestAt(ply), nodes, lines: 3});
      if (!isLatest()) return;
      advice.classList.remove('stale');
      redraw(advice, drawAdvice(analysis, play), forward);
      refill(evaluation, drawEvaluation(analysis));
      board.advise(analysis.lines.map(({move}) => move));
    }
  }

  /** `more` makes one move from here. The rest of the line stays if that is its next move. */
  async function extend(more) {
    const isLatest = nextTurn();
    const {played: [made]} = await ask('position', {...requestAt(ply), ...more});
    if (!isLatest()) return;
    if (made.move !== line[ply]?.move) {
      if (ply < line.length) mainLine ??= line;
      line = [...line.slice(0, ply), made];
      review();
    }
    go(ply + 1);
  }

  const play = move => !advice.classList.contains('stale') && makeMove(move);
  const makeMove = move => extend({moves: [...requestAt(ply).moves, move]});

  /** Judges each move that has not been, from the first. */
  async function review() {
    const isLatest = nextReview();
    for (const [place, entry] of line.entries()) {
      if (entry.verdict) continue;
      const verdict = await ask('judge', {...requestAt(place), move: entry.move});
      if (!isLatest()) return;
      entry.verdict = verdict;
      showLine();
    }
  }

  function showLine() {
    sheet.show(game, line, ply);
    line.forEach(({verdict}, place) => {
      if (verdict?.mark) sheet.root.children[place].dataset.mark = verdict.mark;
    });
    story.hidden = line.length === 0;
    back.hidden = !mainLine;
    if (line.length > 0) plot.show(line.map(({number, san, verdict}) => ({label: `${number} ${san}`, share: verdict?.white_expectation})), ply - 1);
    const {number, san, verdict} = line[ply - 1] ?? {};
    remark.textContent = verdict?.judgement ?
      `${number} ${san}${verdict.mark} is ${verdict.judgement === 'inaccuracy' ? 'an' : 'a'} ${verdict.judgement} (${verdict.lead}). ` +
      `Best was ${verdict.best.san} (${verdict.best.lead}).` : '';
  }

  function backToMainLine() {
    const fork = mainLine.findIndex((entry, place) => entry !== line[place]);
    [line, mainLine] = [mainLine, undefined];
    forward.focus();
    review();
    return go(fork);
  }

  /** @param {{game?: Object, fen: string, moves: string[], ply?: number}} loaded with no game, it is of the chosen one */
  async function begin(loaded) {
    const isLatest = nextTurn();
    nextReview();
    const rules = loaded.game ?? shelf.gameOf();
    const [exhibit, whole] = await Promise.all([ask('rules', {game: rules}), ask('position', {...loaded, game: rules})]);
    if (!isLatest()) return;
    [game, reference, fen, line, mainLine] = [exhibit, rules, whole.start, whole.played, undefined];
    other.textContent = game.hash === chosenHash ? '' : `This game has the rules of ${game.name}.`;
    review();
    go(loaded.ply ?? 0);
  }

  const board = makeTable({onMove: makeMove, onTyped: typed => extend({typed})});
  const sheet = makeSheet(go);
  const plot = scorePlot(place => go(place + 1));
  const advice = html('div', {class: 'advice-list'});
  const evaluation = html('div');
  const remark = html('p', {class: 'remark', role: 'status'});
  const other = html('p', {class: 'aside'});
  const back = button('Back to the game', backToMainLine, {hidden: true});
  const story = html('div', {}, remark, sheet.root, aside('White’s expected score through the game:'), plot.root);
  const keys = {Home: () => go(0), ArrowLeft: () => go(ply - 1), ArrowRight: () => go(ply + 1), End: () => go(Infinity), f: () => board.flip()};
  const forward = button('Next', keys.ArrowRight, {title: '→'});
  const setUp = makeSetUp(start => {
    showSetUp(false);
    forward.focus({preventScroll: true});
    return start ? begin({game: reference, fen: start, moves: []}) : go(ply);
  });
  const desk = html('div', {class: 'desk'},
    html('div', {}, board.root, html('div', {class: 'steps'}, button('Start', keys.Home, {title: 'Home'}),
      button('Back', keys.ArrowLeft, {title: '←'}), forward, button('End', keys.End, {title: 'End'}), button('Flip', keys.f, {title: 'F'}))),
    html('div', {}, board.status, other, advice, story, board.typing,
      html('div', {class: 'controls'}, back, button('Set up a position', () => {
        nextTurn();
        showSetUp(true);
        return setUp.open(game, reference, position.fen);
      })),
      makeLoader(shelf, () => shelf.gameOf(), begin),
      html('details', {}, html('summary', {}, 'What the evaluation is made of'), evaluation)));

  function showSetUp(isShown) {
    setUp.root.hidden = !isShown;
    desk.hidden = isShown;
  }

  async function enter(loaded) {
    showSetUp(false);
    const isLatest = nextTurn();
    const {hash} = await ask('rules', {game: shelf.gameOf()});
    if (!isLatest()) return;
    const isSameGame = hash === chosenHash && game;
    chosenHash = hash;
    if (loaded || !isSameGame) return begin(loaded ?? {fen: '', moves: []});
    review();
    go(ply);
  }

  function onKey(event) {
    if (desk.hidden || event.altKey || event.ctrlKey || event.metaKey || event.target.matches('input, textarea, select')) return;
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }

  return {root: html('div', {}, desk, setUp.root), enter, onKey, leave: () => [nextTurn(), nextReview()]};
}
