// A game's moves as a row of buttons.

/** Black's move has its number only where it begins a line. Where turns are series, each has one. */
function moveButton(game, moves, ply, go) {
  const {number, san} = moves[ply];
  const isBare = ply > 0 && (game.series ? moves[ply - 1].again : number.endsWith('...'));
  return html('button', {type: 'button', tabindex: -1, onclick: () => go(ply + 1)}, isBare ? san : `${number}\u00a0${san}`);
}

const moveButtons = (game, moves, go) => moves.map((_, ply) => moveButton(game, moves, ply, go));

function markCurrent(buttons, current) {
  buttons.forEach((button, place) => place === current ? button.setAttribute('aria-current', 'true') : button.removeAttribute('aria-current'));
}

/** Brings a button into its list's view, and leaves the page where it is. */
function scrollWithin(list, button) {
  const top = (button?.offsetTop ?? 0) - list.scrollTop;
  // A button that moved while it was pressed would miss its click.
  if ((top < 0 || top > list.clientHeight - 40) && !button?.matches(':active')) list.scrollTop += top - list.clientHeight / 2;
}
