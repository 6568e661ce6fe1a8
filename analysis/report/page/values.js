// The sections about pieces: how they move, what they are worth, and where they like to stand.

const dot = (x, y) => svg('circle', {class: 'quiet', cx: x + 5, cy: y + 5, r: 1.9});
const ring = (x, y) => svg('circle', {class: 'capture', cx: x + 5, cy: y + 5, r: 3.6});

/** By the signs of a piece's diagram. */
const MARKS = new Map([
  ['*', {meaning: 'moves or captures', draw: (x, y) => [dot(x, y), ring(x, y)]}],
  ['o', {meaning: 'only moves', draw: dot}],
  ['x', {meaning: 'only captures', draw: ring}],
  ['i', {meaning: 'first move', draw: (x, y) => svg('circle', {class: 'special', cx: x + 5, cy: y + 5, r: 1.7})}],
  ['h', {meaning: 'after a hop', draw: (x, y) => svg('path', {class: 'special', d: `M${x + 2} ${y + 7}q3 -8 6 0`})}],
]);

function drawMoves(game, {letter, name, betza, diagram}) {
  const size = 10 * diagram.length;
  return svg('svg', {viewBox: `0 0 ${size} ${size}`, role: 'img', 'aria-label': `Moves of the ${name}: ${betza} in Betza notation`},
    diagram.map((signs, row) => [...signs].map((sign, column) => [
      squareAt(10 * column, 10 * row, {class: (row + column) % 2 ? 'dark' : 'light'}),
      MARKS.get(sign)?.draw(10 * column, 10 * row)])),
    drawMan(game, letter.toUpperCase(), size / 2 - 5, size / 2 - 5));
}

/** The most valuable first, if that is known; a royal piece has no value, and leads. */
function piecesInOrder({game, values}) {
  const place = ({letter}) => values?.pieces.findIndex(piece => piece.letter === letter) ?? 0;
  return [...game.pieces].sort((a, b) => place(a) - place(b));
}

function rulesSection(variant) {
  const {game} = variant;
  const signs = game.pieces.flatMap(piece => piece.diagram).join('');
  return [
    html('div', {class: 'halves'}, html('div', {}, drawBoard(game, game.board)),
      html('ul', {}, html('li', {}, `The board has ${game.files} files and ${game.ranks} ranks.`), game.rules.map(rule => html('li', {}, rule)))),
    html('div', {class: 'tiles'}, piecesInOrder(variant).map(piece => html('figure', {class: 'card'}, drawMoves(game, piece),
      html('figcaption', {}, html('b', {}, `${piece.name} (${piece.letter.toUpperCase()})`),
        piece.notes.length > 0 && `${capitalised(piece.notes.join('; '))}.`)))),
    html('p', {class: 'aside legend'}, [...MARKS].map(([sign, {meaning, draw}]) => signs.includes(sign) &&
      html('span', {}, svg('svg', {viewBox: '0 0 10 10', 'aria-hidden': true}, squareAt(0, 0, {class: 'light'}), draw(0, 0)), meaning))),
  ];
}

function unitOptions(values) {
  const units = [['strongest_orthodox', 'in_strongest_orthodox'], ['knight', 'in_knights'], ['pawn', '']];
  const options = new Map();
  for (const [unit, field] of units) {
    const piece = values.pieces.find(({letter}) => letter === values[unit]);
    if (piece) options.set(piece.letter, [`${piece.name} = 1`, field]);
  }
  return [...options.values()];
}

function tradesTable(sources) {
  const rows = sources.flatMap(([player, values]) => values.trades.map(trade =>
    [`${trade.verdict}${player}`, figure(trade.score, percent), figure(trade.gain_in_pawns, signed(decimal(2))), count(trade.games)]));
  return rows.length > 0 && table('Trades', ['Trade', 'Score of the first side', 'Gain in pawns', 'Games'], rows);
}

function valuesSection({values: all, crossCheck}) {
  if (!all || all.reason) return null;
  const checker = crossCheck && `${crossCheck.engine} at ${count(crossCheck.nodes)} nodes`;
  const units = unitOptions(all);
  const budgets = (all.budgets ?? [all]).map(one => [`${count(one.nodes[0])} nodes`, one]);
  const phases = [['Whole game', ''], ['Opening', 'opening'], ['Middlegame', 'middlegame'], ['Ending', 'ending']];
  const choices = {
    unit: {label: 'Unit', options: units},
    phase: {label: 'Phase', options: phases},
    values: {label: 'Search', options: budgets, first: budgets.at(-1)[1]},
  };
  return [
    aside('The experiment starts games from armies that differ by design, so it shows cause: quote that one. ',
      'The regression reads the same from imbalances that arose in ordinary games.'),
    withPickers(choices, ({unit, phase, values}) => {
      const methods = [['Experiment', values, 'imbalance'], ['Regression', values, 'regression']];
      if (crossCheck?.values) methods.push([`Experiment by ${checker}`, crossCheck.values, 'imbalance']);
      const worths = (source, letter) => {
        const piece = source.pieces.find(one => one.letter === letter);
        const inPhase = phase ? piece.phases[phase] : piece;
        return unit ? inPhase[unit] : inPhase;
      };
      const series = methods.map(([name, source, method]) =>
        ({name, estimates: values.pieces.map(({letter}) => worths(source, letter)[method])}));
      const cell = estimate => estimate && estimate.low === estimate.high ? decimal(2)(estimate.value) : figure(estimate, decimal(2));
      const reasons = methods.map(([name, source, method]) => {
        const [first, ...more] = values.pieces.map(({letter}) => worths(source, letter)[`${method}_reason`]).filter(Boolean);
        return first && `${name} has ${more.length > 0 ? `${more.length + 1} unknown values; for the first,` : 'an unknown value:'} ${first}`;
      });
      return [
        intervalPlot({title: `Value, with ${units.find(([, field]) => field === unit)[0]}`, sideways: true, reach: [0],
          labels: values.pieces.map(({name}) => name), series, format: decimal(2)}),
        table('Piece values', ['Piece', ...series.map(({name}) => name)],
          values.pieces.map(({name}, row) => [name, ...series.map(({estimates}) => cell(estimates[row]))])),
        tradesTable([['', values], ...crossCheck?.values ? [[`, by ${checker}`, crossCheck.values]] : []]),
        notes([`the experiment has ${count(values.imbalance_games)} games and the regression ${count(values.regression_games)}, at ${values.paces.join(' and ')}`,
          crossCheck?.values && `the experiment by ${checker} has ${count(crossCheck.values.imbalance_games)} games`,
          ...reasons, ...values.warnings]),
      ];
    }),
  ];
}

function drawHeatMap(game, piece, phase) {
  const weights = game.squares[piece.letter].map(pair => pair?.[phase]);
  const known = weights.filter(weight => weight !== undefined);
  const mean = known.reduce((sum, weight) => sum + weight, 0) / known.length;
  const widest = Math.max(30, ...known.map(weight => Math.abs(weight - mean)));
  const best = weights.indexOf(Math.max(...known));
  const label = `Heat map of the ${piece.name}, whose best square is ${squareName(best % game.files, Math.floor(best / game.files))}`;
  return drawGrid(game, {class: 'heat', 'aria-label': label}, false, (file, rank, x, y) => {
    const gain = Math.round(weights[rank * game.files + file] - mean);
    return [squareAt(x, y, {class: 'ground'}), !Number.isNaN(gain) && [
      squareAt(x, y, {class: gain > 0 ? 'good' : 'bad', 'fill-opacity': 0.6 * Math.abs(gain) / widest}),
      svg('text', {x: x + 5, y: y + 5}, decimal(0)(gain))]];
  });
}

function squaresSection(variant) {
  const {game} = variant;
  if (!game.squares) return null;
  const pieces = piecesInOrder(variant).filter(({letter}) => game.squares[letter].some(Boolean));
  return [
    aside('What the engine adds for a white piece on each square, in centipawns beyond its average square: ',
      'blue is good and orange is bad. These are the engine’s own weights, mirrored from left to right, and not measurements. ',
      'It counts mobility and king safety apart from them.'),
    withPickers({phase: {label: 'Phase', options: [['Opening', 0], ['Ending', 1]]}}, ({phase}) =>
      html('div', {class: 'tiles wide'}, pieces.map(piece =>
        html('figure', {class: 'card'}, drawHeatMap(game, piece, phase), html('figcaption', {}, html('b', {}, piece.name)))))),
  ];
}
