// The section about the rules: each piece's moves in words and as a diagram, and the definition.

const dot = (x, y) => svg('circle', {class: 'quiet', cx: x + 5, cy: y + 5, r: 2.1});

/** By the signs of a piece's diagram. */
const MARKS = new Map([
  ['*', {meaning: 'moves or captures', draw: dot}],
  ['o', {meaning: 'only moves', draw: (x, y) => svg('circle', {class: 'hollow', cx: x + 5, cy: y + 5, r: 1.9})}],
  ['x', {meaning: 'only captures', draw: (x, y) => svg('path', {class: 'capture', d: `M${x + 2.6} ${y + 2.6}l4.8 4.8m0 -4.8l-4.8 4.8`})}],
  ['i', {meaning: 'from its start', draw: (x, y) => svg('rect', {class: 'hollow', x: x + 3.4, y: y + 3.4, width: 3.2, height: 3.2})}],
  ['h', {meaning: 'after a hop', draw: (x, y) => svg('path', {class: 'special', d: `M${x + 2} ${y + 7}q3 -8 6 0`})}],
]);

/** A line from the middle through its squares. It ends in an arrow if it goes on. */
function drawLine({squares, slides, goes_on: goesOn}, middle) {
  const corners = [[0, 0], ...squares].map(([files, ranks]) => [middle + 10 * files, middle - 10 * ranks]);
  const [[fromX, fromY], [x, y]] = corners.slice(-2);
  const degrees = Math.atan2(y - fromY, x - fromX) * 180 / Math.PI;
  return [svg('polyline', {class: slides ? 'ride' : 'ride leaps', points: corners.join(' ')}),
    goesOn && svg('path', {class: 'arrow', d: 'M2.3 -1.9L5 0L2.3 1.9z', transform: `translate(${x} ${y}) rotate(${degrees})`})];
}

function drawMoves(game, {letter, name, moves, diagram, lines}) {
  const size = 10 * diagram.length;
  const eachSquare = draw => diagram.map((signs, row) => [...signs].map((sign, column) => draw(10 * column, 10 * row, sign)));
  return svg('svg', {viewBox: `0 0 ${size} ${size}`, role: 'img', 'aria-label': `The ${name} ${moves}`},
    eachSquare((x, y) => squareAt(x, y, {class: (x + y) % 20 ? 'dark' : 'light'})),
    lines.map(line => drawLine(line, size / 2)),
    eachSquare((x, y, sign) => MARKS.get(sign)?.draw(x, y)),
    drawMan(game, letter.toUpperCase(), size / 2 - 5, size / 2 - 5));
}

const noteSentences = ({notes: clauses}) => clauses.map(note => `It ${note}. `);

function pieceTile(game, piece, ...words) {
  return html('figure', {class: 'card'}, drawMoves(game, piece), html('figcaption', {}, html('b', {}, piece.name), words));
}

function legendOf({pieces}) {
  const signs = pieces.flatMap(piece => piece.diagram).join('');
  const lines = pieces.flatMap(piece => piece.lines);
  const entry = (meaning, ...shapes) =>
    html('span', {}, svg('svg', {viewBox: '0 0 10 10', 'aria-hidden': true}, squareAt(0, 0, {class: 'light'}), shapes), meaning);
  const stroke = kind => svg('path', {class: kind, d: 'M0 5h10'});
  return html('p', {class: 'aside legend'},
    [...MARKS].map(([sign, {meaning, draw}]) => signs.includes(sign) && entry(meaning, draw(0, 0))),
    lines.some(({slides}) => slides) && entry('slides, and can be blocked; a mark with no line is a step or a leap', stroke('ride')),
    lines.some(({slides}) => !slides) && entry('leaps or hops along a line', stroke('ride leaps')),
    lines.some(line => line.goes_on) && entry('goes on', svg('path', {class: 'arrow', d: 'M3 2L8 5L3 8z'})));
}

/** The most valuable first, if that is known; a royal piece has no value, and leads. */
function piecesInOrder({game, values}) {
  const place = ({letter}) => values?.pieces.findIndex(piece => piece.letter === letter) ?? 0;
  return [...game.pieces].sort((a, b) => place(a) - place(b));
}

function rulesSection(variant) {
  const {game} = variant;
  const sentences = ({moves, notes: more}) => [moves, more.length > 0 && `it ${more.join(', and ')}`].filter(Boolean);
  return [
    html('div', {class: 'halves'}, html('div', {}, drawBoard(game, game.board)),
      html('ul', {}, html('li', {}, `The board has ${game.files} files and ${game.ranks} ranks.`), game.rules.map(rule => html('li', {}, rule)))),
    html('div', {class: 'tiles'}, piecesInOrder(variant).map(piece => html('figure', {class: String(sentences(piece)).length > 150 ? 'card long' : 'card'}, drawMoves(game, piece),
      html('figcaption', {}, html('b', {}, `${piece.name} (${piece.letter.toUpperCase()})`),
        sentences(piece).map(clause => `${capitalised(clause)}. `))))),
    legendOf(game),
    html('details', {id: 'definition'}, html('summary', {}, 'The definition, as an ini file'),
      copyable(game.definition, saveLink('variant.ini', game.definition, 'Save it'))),
  ];
}
