// A board on which pieces are put anywhere, from a palette. It serves for a game's array and for any position.

/** @param {function(Object): void} onEdit gets an edit in the form that lab/design/placing.hpp describes */
function makePlacer(onEdit) {
  let game;
  let placement;
  let brush;  // the symbol that a click puts down, or '' for the eraser
  let picked;  // with no brush, the square whose piece the next click moves
  const men = () => parsePlacement(game, placement).men;
  const isPalette = spot => spot.startsWith('=');
  const put = squares => onEdit({squares});

  function press(spot) {
    if (isPalette(spot)) {
      brush = brush === spot.slice(1) ? undefined : spot.slice(1);
      picked = undefined;
    } else if (spot === 'hand') {
      if (/^[a-z]$/i.test(brush ?? '')) onEdit({hand: brush});
    } else if (spot.startsWith('@')) {
      onEdit({from_hand: spot.slice(1)});
    } else if (brush !== undefined) {
      put({[spot]: men().get(spot) === brush ? '' : brush});
    } else if (picked) {
      drop(picked, spot);
    } else if (men().has(spot)) {
      picked = spot;
    }
    draw();
  }

  const symbolAt = spot => isPalette(spot) ? spot.slice(1) : men().get(spot);

  /** A piece that is dragged off the board is taken away. */
  function drop(from, to) {
    picked = undefined;
    const symbol = symbolAt(from);
    const left = isPalette(from) ? {} : {[from]: ''};
    if (from === to || !symbol) return;
    if (to === 'hand' || to?.startsWith('@')) onEdit({squares: left, hand: symbol.at(-1)});
    else if (to && !isPalette(to)) put({...left, [to]: symbol});
    else if (!isPalette(from)) put(left);
  }

  function key(typed, square) {
    const isPiece = typed === '*' || game.pieces.some(({letter}) => letter === typed.toLowerCase());
    if (isPiece || typed === 'Delete' || typed === 'Backspace') put({[square]: isPiece ? typed : ''});
    else if (typed === 'Escape') brush = picked = undefined;
    else return false;
    draw();
    return true;
  }

  const pad = makePad({
    label: 'Board to set up. Arrows choose a square. Type a piece’s letter, in capitals for White, or press Delete.',
    press, drop, key, lift: spot => symbolAt(spot) && pieceIcon(game, symbolAt(spot)),
  });

  function trayOf(side) {
    const symbols = game.pieces.flatMap(({letter, promoted}) => promoted ? [letter, `+${letter}`] : letter)
      .map(symbol => side === 'white' ? symbol.toUpperCase() : symbol);
    const tool = (symbol, label, picture) => spotButton(`=${symbol}`, label, picture, {class: 'piece', 'aria-pressed': String(brush === symbol)});
    const hasHands = placement.includes('[');
    return [
      symbols.map(symbol => tool(symbol, capitalised(nameOf(game, symbol)), pieceIcon(game, symbol))),
      side === 'white' ? tool('', 'Eraser', '✕') : tool('*', capitalised(game.wall), pieceIcon(game, '*')),
      hasHands && html('div', {class: 'tray held'}, `${capitalised(side)} holds`,
        handButtons(game, parsePlacement(game, placement).hands, side),
        side === 'white' && spotButton('hand', 'Add the chosen piece to its side’s hand', 'Add to hand')),
    ];
  }

  function draw() {
    pad.show(drawBoard(game, withoutHands(placement), {marked: [picked]}), game.files, game.ranks, [trayOf('black'), trayOf('white')]);
  }

  function show(shownGame, shownPlacement) {
    game = shownGame;
    placement = shownPlacement;
    if (brush && brush !== '*' && !game.pieces.some(({letter}) => letter === brush.at(-1).toLowerCase())) brush = undefined;
    draw();
  }

  return {root: pad.root, show};
}
