// The small controls that every screen has.

const button = (text, onclick, attributes = {}) => html('button', {type: 'button', onclick, ...attributes}, text);
const labelled = (text, control) => html('label', {}, html('span', {}, text), control);
const checkbox = (text, input) => html('label', {class: 'check'}, input, html('span', {}, text));
const errorLine = () => html('p', {class: 'problem error', role: 'alert'});
const textInput = (attributes = {}) =>
  html('input', {type: 'text', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...attributes});

/** @param {(string|string[])[]} options each a value, or a value and its text */
const optionsOf = options => options.map(option => html('option', {value: [option].flat()[0]}, [option].flat().at(-1)));
const dropDown = (options, onchange = () => {}) => html('select', {autocomplete: 'off', onchange}, optionsOf(options));

/** Enter in any of its fields submits it. */
const formOf = (attributes, submit, ...children) => html('form', {...attributes, onsubmit: event => {
  event.preventDefault();
  submit();
}}, children);

/** A button that is off keeps the focus, which a disabled one would lose. */
const setUsable = (control, isUsable) => control.setAttribute('aria-disabled', !isUsable);

/** A field that is being typed in is left alone. */
function setValue(input, value) {
  if (input !== document.activeElement || input.tagName === 'SELECT') input.value = value;
}

/** Draws the node anew. A button with a `data-key` keeps the focus, or else it goes to `fallback`. */
function redraw(node, children, fallback) {
  const hadFocus = node.contains(document.activeElement);
  const key = document.activeElement?.dataset.key;
  refill(node, children);
  if (!hadFocus) return;
  ([...node.querySelectorAll('[data-key]')].find(control => control.dataset.key === key) ?? fallback)?.focus({preventScroll: true});
}

/** The ways to give a text: to paste it, or to choose a file, which is then shown as if it were pasted. */
function pasteOrOpen(label, trouble) {
  const area = html('textarea', {rows: 6, spellcheck: 'false', 'aria-label': label, placeholder: label});
  const file = html('input', {type: 'file', onchange: () => file.files.length > 0 && refusedInto(trouble, async () => {
    area.value = await textOf(file.files[0]);
  })});
  return {root: [area, labelled('Or open a file', file)], area};
}

/** The errors and warnings of a design that name one of these options. */
const problemLines = (view, ...keys) => view.problems.filter(problem => problem.keys.some(key => keys.includes(key)))
  .map(({level, text}) => html('p', {class: `problem ${level}`}, sentenceOf(text)));

/** The moves of a game, to which only the new ones are added. */
function makeSheet(go) {
  const root = html('div', {class: 'card score-sheet', role: 'region', 'aria-label': 'Moves', tabindex: 0});
  let shown = [];

  function show(game, moves, ply) {
    let same = 0;
    while (same < moves.length && moves[same] === shown[same]) same += 1;
    while (root.children.length > same) root.lastChild.remove();
    for (let next = same; next < moves.length; next += 1) root.append(moveButton(game, moves, next, go));
    shown = [...moves];
    root.querySelector('[aria-current]')?.removeAttribute('aria-current');
    root.children[ply - 1]?.setAttribute('aria-current', 'true');
    requestAnimationFrame(() => scrollWithin(root, root.querySelector('[aria-current]')));
  }

  return {root, show};
}
