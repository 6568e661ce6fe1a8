// A grid that is worked by click, drag, touch or keys, with any buttons that belong to it.

/**
 * A spot is a square's `data-square`, or the `data-spot` of a button above or below the grid.
 * @param {{label: string, press: function(string): void, lift?: function(string): ?Node,
 *          drop?: function(string, ?string): void, key?: function(string, string): boolean}} owner
 * `lift` gives the picture to drag, if the spot has one. `key` returns whether it has used the key.
 */
function makePad(owner) {
  const above = html('div', {class: 'tray'});
  const below = html('div', {class: 'tray'});
  const cursor = squareAt(0, 0, {class: 'cursor'});
  const said = html('span', {class: 'unseen', 'aria-live': 'polite'});
  const grid = html('div', {class: 'grid', tabindex: 0, role: 'application', 'aria-label': owner.label, onkeydown});
  let size = {columns: 1, rows: 1};
  let column = 0;
  let row = Infinity;
  let drag;

  const spotOf = node => {
    const holder = root.contains(node) && node.closest('[data-spot], [data-square]');
    return holder ? holder.dataset.spot ?? holder.dataset.square : undefined;
  };
  const squareUnderCursor = () => grid.querySelector(`[data-square] > rect[x="${10 * column}"][y="${10 * row}"]`).parentNode;

  function placeCursor() {
    column = Math.max(0, Math.min(column, size.columns - 1));
    row = Math.max(0, Math.min(row, size.rows - 1));
    fill(cursor, {x: 10 * column, y: 10 * row}, []);
  }

  function onkeydown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
    if (step) {
      column += step[0];
      row += step[1];
      placeCursor();
      said.textContent = `${spotOf(squareUnderCursor())} ${squareUnderCursor().querySelector('title')?.textContent ?? ''}`;
    } else if (event.key === 'Enter' || event.key === ' ') {
      owner.press(spotOf(squareUnderCursor()));
    } else if (!owner.key?.(event.key, spotOf(squareUnderCursor()))) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  function onpointermove({pointerId, clientX, clientY}) {
    if (drag?.pointerId !== pointerId) return;
    if (!drag.hasMoved && Math.hypot(clientX - drag.x, clientY - drag.y) > 6) {
      drag.hasMoved = true;
      // The node that was pressed may be drawn anew, and would take a finger's events with it.
      root.setPointerCapture(pointerId);
      const picture = owner.lift?.(drag.spot);
      if (picture) {
        drag.ghost = html('div', {class: 'ghost', style: `width: ${cursor.getBoundingClientRect().width * 1.15}px`}, picture);
        document.body.append(drag.ghost);
      }
    }
    if (drag.ghost) Object.assign(drag.ghost.style, {left: `${clientX}px`, top: `${clientY}px`});
  }

  function endDrag() {
    drag?.ghost?.remove();
    drag = undefined;
  }

  function onpointerup({pointerId, clientX, clientY}) {
    if (drag?.pointerId !== pointerId) return;
    const {spot, hasMoved, ghost} = drag;
    endDrag();
    const target = hasMoved ? spotOf(document.elementFromPoint(clientX, clientY)) : spot;
    if (ghost) owner.drop(spot, target);
    else if (target === spot) owner.press(spot);
  }

  const root = html('div', {
    class: 'pad', onpointermove, onpointerup, onpointercancel: endDrag,
    onpointerdown: ({target, pointerId, button: pressed, clientX: x, clientY: y}) => {
      endDrag();
      if (pressed === 0 && spotOf(target) !== undefined) drag = {spot: spotOf(target), pointerId, x, y};
    },
    // A click with no pointer is a key on a button.
    onclick: ({target, detail, pointerType}) => detail === 0 && !pointerType && spotOf(target) !== undefined && owner.press(spotOf(target)),
  }, above, grid, below, said);

  /** `picture` is an SVG whose squares are 10 units wide. */
  function show(picture, columns, rows, trays = []) {
    size = {columns, rows};
    placeCursor();
    picture.append(cursor);
    grid.replaceChildren(picture);
    redraw(above, trays[0], grid);
    redraw(below, trays[1], grid);
  }

  return {root, grid, show};
}

const spotButton = (spot, label, contents, attributes = {}) =>
  html('button', {type: 'button', 'data-spot': spot, 'data-key': spot, 'aria-label': label, title: label, ...attributes}, contents);

/** A button for each kind of piece in one side's hand. Its spot is `@` and the piece's letter. */
function handButtons(game, hands, side, attributesOf = () => ({})) {
  const symbols = (hands.match(/[a-z]/gi) ?? []).filter(symbol => isWhite(symbol) === (side === 'white'));
  return [...new Set(symbols)].map(symbol => {
    const number = symbols.filter(other => other === symbol).length;
    return spotButton(`@${symbol}`, `${capitalised(nameOf(game, symbol))} in hand: ${number}`,
      [pieceIcon(game, symbol), html('small', {}, number)], {class: 'piece', ...attributesOf(`@${symbol}`)});
  });
}

const withoutHands = placement => placement.replace(/\[.*/, '');
