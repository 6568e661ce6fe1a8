// A design's pieces. One is open at a time, and its moves are painted or typed.

const worthText = ({worth}) => worth === null ? '\u00a0' : decimal(1)(worth);

/** @param {function(Object, string=): Promise} edit @param {function(Object): Object} makeField as for `makeOptions` */
function makePieces(edit, makeField) {
  let view;
  let letter;
  const piece = (wanted = letter) => view.game.pieces.find(each => each.letter === wanted);
  const inTurn = makeQueue();
  const trouble = errorLine();
  const list = html('div', {class: 'tray'});
  const words = html('div');
  const more = html('div');
  let fields = [];

  /** Only moves that can be read reach the text, so a slip in typing spoils nothing else. */
  function setMoves(requestFor, field) {
    const edited = letter;
    return inTurn(() => refusedInto(trouble, async () => {
      const {betza: moves} = await ask('piece', requestFor(piece(edited)));
      await edit({kind: 'moves', letter: edited, betza: moves}, field);
    }));
  }

  const name = textInput({size: 12, oninput: () => name.value.trim() &&
    refusedInto(trouble, () => edit({kind: 'name', letter, name: name.value}, 'name'))});
  const betza = textInput({size: 12, class: 'code', oninput: ({target: {value}}) => setMoves(() => ({betza: value}), 'betza')});
  const brush = dropDown([['leap', 'a leap or a step'], ['slide', 'a slide'], ['short', 'a slide this far'],
    ['lame', 'a leap that can be blocked'], ['hop', 'a slide after a hop'], ['erase', 'nothing: erase']]);
  const use = dropDown([['both', 'move or capture'], ['move', 'move only'], ['capture', 'capture only']]);
  const symmetry = dropDown([['all', 'every direction'], ['mirror', 'left and right'], ['none', 'one direction']]);
  const pad = makePad({
    label: 'The piece’s moves. Arrows choose a square, and Enter paints it.',
    press: spot => {
      const [files, ranks] = spot.split(',').map(Number);
      const stroke = {files, ranks, brush: brush.value, use: use.value, symmetry: symmetry.value};
      setMoves(painted => ({betza: painted.betza, stroke}));
    },
  });

  const newName = textInput({size: 12, required: true, placeholder: 'Champion'});
  const add = () => refusedInto(trouble, async () => {
    const known = view.game.pieces.map(each => each.letter);
    await edit({kind: 'add', name: newName.value, betza: ''});
    newName.value = '';
    open(view.game.pieces.find(each => !known.includes(each.letter)).letter);
    pad.grid.focus();
  });

  function open(chosen) {
    letter = chosen;
    trouble.textContent = '';
    show(view);
  }

  function drawDiagram() {
    const side = piece().diagram.length;
    const radius = (side - 1) / 2;
    const picture = drawMoves(view.game, piece());
    for (let row = 0; row < side; row += 1) {
      for (let column = 0; column < side; column += 1)
        picture.append(svg('g', {'data-square': `${column - radius},${radius - row}`}, squareAt(10 * column, 10 * row, {class: 'next'})));
    }
    pad.show(picture, side, side);
  }

  const editor = html('div', {},
    html('div', {class: 'controls'}, labelled('Name', name), labelled('Betza', betza)),
    trouble,
    html('div', {class: 'painter'}, pad.root,
      html('div', {class: 'stack'}, labelled('A click paints', brush), labelled('To', use), labelled('In', symmetry))),
    words,
    html('details', {}, html('summary', {}, 'Confine or remove it'), more,
      html('p', {}, button('Remove this piece', () => refusedInto(trouble, () => edit({kind: 'remove', letter}))))));

  function show(shown) {
    view = shown;
    const {game} = view;
    // The likeliest to be changed is the strongest.
    letter = (piece() ?? [...game.pieces].sort((a, b) => b.worth - a.worth)[0])?.letter;
    redraw(list, game.pieces.map(each => button([pieceIcon(game, each.letter.toUpperCase()), html('small', {}, worthText(each))],
      () => open(each.letter), {class: 'piece', 'data-key': each.letter, title: each.name, 'aria-label': each.name,
        'aria-pressed': String(each.letter === letter)})));
    editor.hidden = !piece();
    if (!piece()) return;
    setValue(name, piece().name);
    setValue(betza, piece().betza);
    betza.readOnly = piece().fixed;
    drawDiagram();
    refill(words, html('p', {class: 'moves'}, piece().worth !== null && html('b', {}, `A first guess: ${worthText(piece())} pawns. `),
      `It ${piece().moves}. `, noteSentences(piece())),
    piece().has_role && aside('Some rules name this piece, and would not hold for it with other moves.'),
    legendOf({pieces: [piece()]}), problemLines(view, piece().key));
    if (fields[0]?.key !== piece().options[0].key) {
      fields = piece().options.map(makeField);
      refill(more, fields.map(({root}) => root));
    }
    for (const field of fields) field.show(view);
  }

  return {
    root: html('section', {class: 'card', 'aria-label': 'Pieces'}, html('h2', {}, 'Pieces'), list, editor,
      formOf({class: 'controls'}, add, labelled('New piece', newName), html('button', {}, 'Add'))),
    show,
  };
}
