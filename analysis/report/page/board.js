// Boards, as SVG in which a square is 10 units wide.

// U+FE0E keeps phones from drawing the pawn as an emoji.
const GLYPHS = new Map([['king', '♚'], ['queen', '♛'], ['rook', '♜'], ['bishop', '♝'], ['knight', '♞'],
  ['pawn', '♟\uFE0E']]);

const fileLetter = file => String.fromCharCode(97 + file);
const squareName = (file, rank) => fileLetter(file) + (rank + 1);

/** The squares that UCI text names: from and to, or only to for a drop. A wall's are not among them. */
const squaresOf = uci => uci.replace(/^.*@|,.*/g, '').match(/[a-p]\d+/g) ?? [];

/** The squares that a move touched: its own, that of its wall, and those of pieces that it turned or blew up. */
const marksOf = ({uci = '', struck = []} = {}) => [...squaresOf(uci), ...uci.match(/,[a-p]\d+([a-p]\d+)/)?.slice(1) ?? [], ...struck];

/** @returns {{men: Map<string, string>, hands: string}} each man's symbol, such as `N`, `+p` or a wall's `*`, by square */
function parsePlacement(game, placement) {
  const [, board, bracketed] = placement.match(/^([^[]*)(?:\[(.*)\])?/);
  const rows = board.split('/');
  const men = new Map();
  rows.slice(0, game.ranks).forEach((row, fromTop) => {
    let file = 0;
    for (const token of row.match(/\d+|\+?[a-z]|\*/gi) ?? []) {
      if (/\d/.test(token)) file += Number(token);
      else men.set(squareName(file++, game.ranks - 1 - fromTop), token);
    }
  });
  return {men, hands: bracketed ?? rows[game.ranks] ?? ''};
}

const isWhite = symbol => symbol !== symbol.toLowerCase();

function pieceOf(game, symbol) {
  const withLetter = letter => game.pieces.find(piece => piece.letter === letter);
  const piece = withLetter(symbol.at(-1).toLowerCase());
  return symbol.startsWith('+') ? withLetter(piece.promoted) : piece;
}

const nameOf = (game, symbol) => symbol === '*' ? game.wall : `${isWhite(symbol) ? 'white' : 'black'} ${pieceOf(game, symbol).name}`;

function drawWall(game, x, y) {
  return svg('g', {class: game.wall, transform: `translate(${x} ${y})`}, svg('title', {}, capitalised(game.wall)),
    game.wall === 'duck' ?
      [svg('path', {class: 'beak', d: 'M7.6 2.6l1.9 .8l-1.9 .8z'}),
        svg('path', {d: 'M1 4.6q1.8 1.2 3.8 .4a2 2 0 1 1 2.6 0q2 3.7 -2.6 3.7q-3.8 0 -3.8 -4.1z'}),
        svg('circle', {cx: 6.6, cy: 3, r: 0.3})] :
      [squareAt(0, 0, {}), svg('path', {d: 'M0 3.3h10M0 6.7h10M5 0v3.3M2.5 3.3v3.4M7.5 3.3v3.4M5 6.7v3.3'})]);
}

/** Two shapes overlap, and are smaller. */
function drawShape(shape, place, shapes) {
  const shift = shapes.length > 1 ? `translate(${place ? 1.6 : -1.6} ${place ? 0.9 : -0.5}) scale(.82)` : '';
  const turn = shape.startsWith('upturned-') ? 'rotate(180)' : '';
  return svg('text', {class: 'glyph', transform: shift || turn || undefined}, GLYPHS.get(shape.replace('upturned-', '')));
}

/** Two pieces that move alike must not look alike, so only one of them gets the picture. */
function shapesOf(game, piece) {
  const own = ({key, name}) => key === 'commoner' && name === 'King' ? 'king' : key;
  if (GLYPHS.has(own(piece))) return [own(piece)];
  const isTaken = game.pieces.some(other => own(other) === String(piece.picture)) ||
    game.pieces.find(other => String(other.picture) === String(piece.picture)) !== piece;
  return isTaken ? [] : piece.picture;
}

/** The pieces of chess and their well-known compounds have pictures, and any other is a disc with its letter. */
function drawMan(game, symbol, x, y) {
  if (symbol === '*') return drawWall(game, x, y);
  const piece = pieceOf(game, symbol);
  const side = isWhite(symbol) ? 'white' : 'black';
  const shapes = shapesOf(game, piece);
  return svg('g', {class: `man ${side}`, transform: `translate(${x + 5} ${y + 5})`},
    svg('title', {}, capitalised(nameOf(game, symbol))),
    shapes.length > 0 ? shapes.map(drawShape) :
      [svg('circle', {r: 3.9}), svg('text', {class: symbol.length > 1 ? 'letter long' : 'letter'}, symbol.toUpperCase())]);
}

const pieceIcon = (game, symbol) => svg('svg', {viewBox: '0 0 10 10', 'aria-hidden': true}, drawMan(game, symbol, 0, 0));

const squareAt = (x, y, attributes) => svg('rect', {x, y, width: 10, height: 10, 'shape-rendering': 'crispEdges', ...attributes});

/** `drawSquare` gets each square's file, rank and corner. */
function drawGrid(game, attributes, flipped, drawSquare) {
  const xOf = file => 10 * (flipped ? game.files - 1 - file : file);
  const yOf = rank => 10 * (flipped ? rank : game.ranks - 1 - rank);
  const files = [...Array(game.files).keys()];
  const ranks = [...Array(game.ranks).keys()];
  return svg('svg', {viewBox: `-5 0 ${10 * game.files + 5} ${10 * game.ranks + 5}`, role: 'img', ...attributes},
    ranks.map(rank => files.map(file => drawSquare(file, rank, xOf(file), yOf(rank)))),
    files.map(file => svg('text', {class: 'coordinate', x: xOf(file) + 5, y: 10 * game.ranks + 2.6}, fileLetter(file))),
    ranks.map(rank => svg('text', {class: 'coordinate', x: -2.6, y: yOf(rank) + 5}, rank + 1)));
}

function drawHand(game, hands, side) {
  const counts = new Map();
  for (const symbol of hands.match(/[a-z]/gi) ?? []) {
    const {name} = pieceOf(game, symbol);
    if (isWhite(symbol) === (side === 'White')) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const held = [...counts].map(([name, number]) => number > 1 ? `${name} × ${number}` : name);
  return html('p', {class: 'hand'}, `${side} holds: ${held.join(', ') || 'nothing'}`);
}

/** `decorate` gets each square and its corner, and gives more to draw there. */
function drawBoard(game, placement, {marked = [], flipped = false, decorate} = {}) {
  const {men, hands} = parsePlacement(game, placement);
  const label = [...men].map(([square, symbol]) => `${nameOf(game, symbol)} ${square}`).join(', ');
  const board = drawGrid(game, {class: 'board', 'aria-label': `Board: ${label}`}, flipped, (file, rank, x, y) => {
    const square = squareName(file, rank);
    return svg('g', {'data-square': square},
      squareAt(x, y, {class: (file + rank) % 2 ? 'light' : 'dark'}),
      marked.includes(square) && squareAt(x, y, {class: 'marked'}),
      men.has(square) && drawMan(game, men.get(square), x, y),
      men.get(square) === '*' && game.wall === 'wall' && marked.includes(square) && squareAt(x, y, {class: 'marked'}),
      decorate?.(square, x, y));
  });
  if (!hands && !placement.includes('[')) return board;
  const [far, near] = flipped ? ['White', 'Black'] : ['Black', 'White'];
  return [drawHand(game, hands, far), board, drawHand(game, hands, near)];
}
