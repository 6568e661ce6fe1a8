// A board on which legal moves are made. The program lists the steps of each, so a move is entered by following them.

/** The middle of a square on the board's picture. */
function middleOf(game, square, flipped) {
  const file = square.charCodeAt(0) - 97;
  const rank = Number(square.slice(1)) - 1;
  return [10 * (flipped ? game.files - 1 - file : file) + 5, 10 * (flipped ? rank : game.ranks - 1 - rank) + 5];
}

/** The first move is the boldest. One that names a single square, such as a drop, is a ring. */
function drawArrows(game, moves, flipped) {
  return moves.map((move, place) => {
    const [[fromX, fromY], [x, y] = [fromX, fromY]] = squaresOf(move).map(square => middleOf(game, square, flipped));
    const kind = place === 0 ? 'advice best' : 'advice';
    const length = Math.hypot(x - fromX, y - fromY);
    if (length === 0) return svg('circle', {class: kind, cx: x, cy: y, r: 3.8});
    return svg('path', {class: kind, d: `M2 -.8H${length - 3.6}v-1.6L${length} 0l-3.6 2.4v-1.6H2z`,
      transform: `translate(${fromX} ${fromY}) rotate(${Math.atan2(y - fromY, x - fromX) * 180 / Math.PI})`});
  }).reverse();
}

/** @param {{onMove: function(string): void, onTyped: function(string): Promise}} owner */
function makeTable(owner) {
  /** @type {{game: Object, position: Object, last?: Object, movable: boolean}} */
  let shown;
  let steps = [];
  let arrows = [];
  let flipped = false;

  const gesturesAfter = taken => shown.movable ? shown.position.gestures.filter(gesture => taken.every((step, place) => gesture[place + 1] === step)) : [];
  const stepsAfter = taken => new Set(gesturesAfter(taken).map(gesture => gesture[taken.length + 1]));

  /** A spot that no move goes on with begins another move, or else takes this one back. */
  function press(spot) {
    const isNext = stepsAfter(steps).has(spot);
    const begins = spot !== steps[0] && stepsAfter([]).has(spot) && !(steps.join(' ') in (shown.position.halfway ?? {}));
    steps = isNext ? [...steps, spot] : begins ? [spot] : [];
    const whole = steps.length > 0 && gesturesAfter(steps).find(gesture => gesture.length === steps.length + 1);
    if (!whole) return draw();
    shown = {...shown, movable: false};
    owner.onMove(whole[0]);
  }

  function lift(spot) {
    const symbol = spot.startsWith('@') ? spot.slice(1) : parsePlacement(shown.game, shown.position.board).men.get(spot);
    if (!symbol || !stepsAfter([]).has(spot)) return undefined;
    steps = [spot];
    draw();
    return pieceIcon(shown.game, symbol);
  }

  function cancel() {
    steps = [];
    draw();
    return true;
  }

  const pad = makePad({
    label: 'Board. Arrows choose a square, Enter picks it, and Escape begins the move again.',
    press, lift, drop: (from, to) => from === to || (stepsAfter(steps).has(to) ? press(to) : cancel()),
    key: typed => typed === 'Escape' && cancel(),
  });
  const choices = html('div', {class: 'tray choice', onkeydown: ({key}) => key === 'Escape' && cancel()});
  pad.root.append(choices);

  function draw() {
    const {game, position, last} = shown;
    const next = stepsAfter(steps);
    const halfway = position.halfway?.[steps.join(' ')];
    const {men, hands} = parsePlacement(game, halfway ?? position.board);
    const board = drawBoard(game, withoutHands(halfway ?? position.board), {
      flipped, marked: steps.length > 0 ? steps : marksOf(last),
      decorate: (square, x, y) => [
        position.checked.includes(square) && !halfway && squareAt(x, y, {class: 'checked'}),
        next.has(square) && squareAt(x, y, {class: 'next'}),
        next.has(square) && (steps.length > 0 || !men.has(square)) &&
          svg('circle', {class: men.has(square) ? 'target taken' : 'target', cx: x + 5, cy: y + 5, r: men.has(square) ? 4.5 : 1.5})],
    });
    board.append(svg('g', {class: 'arrows'}, drawArrows(game, arrows, flipped)));
    const attributesOf = spot => ({class: next.has(spot) ? 'piece next' : 'piece', 'aria-pressed': String(steps[0] === spot)});
    const hand = side => position.board.includes('[') && html('div', {class: 'tray held'}, handButtons(game, hands, side, attributesOf));
    pad.show(board, game.files, game.ranks, (flipped ? ['white', 'black'] : ['black', 'white']).map(hand));

    const buttons = [...next].filter(step => step.startsWith('?'));
    const mustChoose = steps.length > 0 && buttons.length === next.size;
    choices.classList.toggle('over', mustChoose);
    const picture = step => position.pictures[step] && pieceIcon(game, position.pictures[step]);
    redraw(choices, buttons.map(step => spotButton(step, step.slice(1), [picture(step), step.slice(1)], {class: 'next'})), pad.grid);
    if (mustChoose) choices.firstChild?.focus({preventScroll: true});
    prompt.textContent = halfway ? `Now choose the ${game.wall}’s square.` : '';
  }

  const prompt = html('span');
  const status = html('span');
  const trouble = errorLine();
  const typed = textInput({size: 8, placeholder: 'Nf3', oninput: () => { trouble.textContent = ''; }});
  const typing = formOf({class: 'controls'}, () => shown.movable && typed.value.trim() && refusedInto(trouble, async () => {
    await owner.onTyped(typed.value);
    typed.value = '';
  }), labelled('Type a move', typed), trouble);

  return {
    root: pad.root,
    status: html('p', {class: 'status', role: 'status'}, status, ' ', prompt),
    typing,
    show(state, text) {
      shown = state;
      steps = [];
      arrows = [];
      status.textContent = [text, ...state.position.ending ? [] : state.position.notes].map(sentenceOf).join(' ');
      draw();
    },
    /** The arrows change without the board, which may be in the middle of a drag. */
    advise(moves) {
      arrows = moves;
      refill(pad.grid.querySelector('.arrows'), drawArrows(shown.game, arrows, flipped));
    },
    flip(isFlipped = !flipped) {
      flipped = isFlipped;
      if (shown) draw();
    },
  };
}

const turnText = ({ending, side, checked}) => ending?.text ?? `${capitalised(side)} is to move${checked.length > 0 ? ', and in check' : ''}`;
