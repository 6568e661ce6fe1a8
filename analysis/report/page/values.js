// The sections about what the pieces are worth, and where they like to stand.

function unitOptions(values) {
  const units = [['strongest_orthodox', 'in_strongest_orthodox'], ['knight', 'in_knights'], ['pawn', '']];
  const options = new Map(values.anchor ? [['points', ['Points', 'in_points']]] : []);
  for (const [unit, field] of units) {
    const piece = values.pieces.find(({letter}) => letter === values[unit]);
    if (piece) options.set(piece.letter, [`${piece.name} = 1`, field]);
  }
  return [...options.values()];
}

/** Names the pieces for which the first two series' ranges do not meet. */
function disagreement(pieces, [tried, seen], format) {
  const gaps = pieces.flatMap(({name}, row) => {
    const [first, second] = [tried.estimates[row], seen.estimates[row]];
    if (!first || !second || (first.low <= second.high && second.low <= first.high)) return [];
    return `the ${name} ${format(Math.abs(second.value - first.value))} ${second.value > first.value ? 'higher' : 'lower'}`;
  });
  return gaps.length > 0 && `ordinary games put ${gaps.join(', and ')}. In them a piece is won or given up along with ` +
    'a better or worse position, while uneven armies are handed out by lot';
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
  const phases = [['Overall', ''], ['Opening', 'opening'], ['Middlegame', 'middlegame'], ['Ending', 'ending']];
  const choices = {
    unit: {label: 'Unit', options: units},
    phase: {label: 'Phase', options: phases},
    values: {label: 'Search', options: budgets, first: budgets.at(-1)[1]},
  };
  return [
    aside('Games that start from uneven armies show what a piece causes, and give the values to quote. ',
      'As a check, the same is read from the trades that arose in ordinary games.'),
    withPickers('values', choices, ({unit, phase, values}) => {
      const methods = [['Uneven armies', values, 'imbalance'], ['Ordinary games', values, 'regression']];
      if (crossCheck?.values) methods.push([`Uneven armies, by ${checker}`, crossCheck.values, 'imbalance']);
      const worths = (source, letter) => {
        const piece = source.pieces.find(one => one.letter === letter);
        const inPhase = phase ? piece.phases[phase] : piece;
        return (unit ? inPhase[unit] : inPhase) ?? {};
      };
      const series = methods.map(([name, source, method]) =>
        ({name, estimates: values.pieces.map(({letter}) => worths(source, letter)[method])}));
      const format = decimal(unit === 'in_points' ? 1 : 2);
      const cell = estimate => estimate && estimate.low === estimate.high ? format(estimate.value) : figure(estimate, format);
      const reasons = methods.map(([name, source, method]) => {
        const [first, ...more] = values.pieces.map(({letter}) => worths(source, letter)[`${method}_reason`]).filter(Boolean);
        return first && `${name} leave ${more.length > 0 ? `${more.length + 1} values unknown; for the first:` : 'a value unknown:'} ${first}`;
      });
      const unitText = units.find(([, field]) => field === unit)[0];
      return [
        intervalPlot({title: unit === 'in_points' ? unitText : `Value, with ${unitText}`, sideways: true, reach: [0],
          labels: values.pieces.map(({name}) => name), series, format}),
        table('Piece values', ['Piece', ...series.map(({name}) => name)],
          values.pieces.map(({name}, row) => [name, ...series.map(({estimates}) => cell(estimates[row]))])),
        all.ladder && unit === 'in_points' && !phase && table('Points by search', ['Piece', ...all.ladder.map(({nodes}) => `${count(nodes)} nodes`)],
          all.pieces.map(({name}, row) => [name, ...all.ladder.map(({pieces}) => cell(pieces[row].points))])),
        tradesTable([['', values], ...crossCheck?.values ? [[`, by ${checker}`, crossCheck.values]] : []]),
        notes([`there are ${count(values.imbalance_games)} games between uneven armies and ${count(values.regression_games)} ordinary ones, at ${values.nodes.map(count).join(', ')} nodes a move`,
          crossCheck?.values && `${checker} played ${count(crossCheck.values.imbalance_games)} games`,
          !phase && (unit === 'in_points' ? 'overall points count the opening twice and the middlegame once, and leave out the ending' :
            'overall values in this unit count all three phases alike'),
          values.engines > 1 && `${values.engines} engines that learnt apart share the games, so the ranges include their luck`,
          disagreement(values.pieces, series, format), ...reasons]),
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
    aside('What the engine adds for a white piece on each square, in hundredths of a pawn beyond its average square: ',
      'blue is good and orange is bad. These are the engine’s own weights, mirrored from left to right, and not measurements. ',
      'It counts mobility and king safety apart from them.'),
    withPickers('squares', {phase: {label: 'Phase', options: [['Opening', 0], ['Ending', 1]]}}, ({phase}) =>
      html('div', {class: 'tiles wide'}, pieces.map(piece =>
        html('figure', {class: 'card'}, drawHeatMap(game, piece, phase), html('figcaption', {}, html('b', {}, piece.name)))))),
  ];
}
