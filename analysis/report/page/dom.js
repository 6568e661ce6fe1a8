// Text reaches the page only through these, as text nodes and attribute values, and never as markup.

/** @typedef {{value: number, low: number, high: number}} Estimate */

/** Attributes that are false or undefined are left out; those named `on...` are listeners. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(child => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const aside = (...children) => html('p', {class: 'aside'}, children);

function refill(node, ...children) {
  for (const canvas of node.querySelectorAll('canvas')) Chart.getChart(canvas)?.destroy();
  node.replaceChildren();
  return fill(node, {}, children);
}

/** @param {[string, *][]} options each with its label; `onChoice` gets the second */
function picker(label, options, chosen, onChoice) {
  const select = html('select', {onchange: () => onChoice(options[select.selectedIndex][1])},
    options.map(([text, value]) => html('option', {selected: value === chosen}, text)));
  return html('label', {}, label, select);
}

/**
 * Pickers above a body that is drawn anew at each choice. Each starts at `first`, or else its first option.
 * @param {Object<string, {label: string, options: [string, *][], first?: *}>} choices
 */
function withPickers(choices, draw) {
  const chosen = {};
  const body = html('div');
  const pickers = Object.entries(choices).map(([key, {label, options, first}]) => {
    chosen[key] = first ?? options[0][1];
    return options.length > 1 && picker(label, options, chosen[key], value => {
      chosen[key] = value;
      refill(body, draw(chosen));
    });
  });
  return [pickers.some(Boolean) && html('div', {class: 'controls'}, pickers), refill(body, draw(chosen))];
}

function table(label, header, rows) {
  return html('div', {class: 'scroller', tabindex: 0, role: 'region', 'aria-label': label}, html('table', {},
    html('thead', {}, html('tr', {}, header.map(text => html('th', {scope: 'col'}, text)))),
    html('tbody', {}, rows.map(([name, ...cells]) =>
      html('tr', {}, html('th', {scope: 'row'}, name), cells.map(cell => html('td', {}, cell)))))));
}

const count = number => number.toLocaleString('en');
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);
const decimal = places => number => number.toFixed(places).replace(/^-(?=0\.?0*$)/, '').replace('-', '−');
const signed = format => number => (number > 0 ? '+' : '') + format(number);
const points = share => decimal(1)(100 * share);
const percent = share => `${points(share)}%`;

const ENDINGS = new Map([['flag', 'reaching the goal'], ['check-count', 'the count of checks'],
  ['move-limit', 'the move limit'], ['adjudicated-length', 'sheer length'], ['adjudicated-crash', 'a crash'],
  ['adjudicated-time', 'time'], ['adjudicated-table', 'a table of endings'], ['adjudicated-illegal-move', 'an illegal move'],
  ['castling', 'the race to castle'], ['full-board', 'a full board'], ['passes', 'two passes in a row'],
  ['counting', 'the counting rule'], ['move-repetition', 'repeating a move'], ['forbidden-mate', 'a mate that does not count']]);
const endingText = termination => ENDINGS.get(termination) ?? termination.replaceAll('-', ' ');

/** @param {?Estimate} estimate */
function figure(estimate, format) {
  if (!estimate) return 'unknown';
  return html('span', {class: 'figure'}, html('span', {}, format(estimate.value)), ' ',
    html('span', {}, `(${format(estimate.low)} to ${format(estimate.high)})`));
}

/** Each different clause once, as a sentence. */
function notes(clauses) {
  const sentences = [...new Set(clauses.filter(Boolean))].map(clause => `${capitalised(clause)}.`);
  return sentences.length > 0 && html('ul', {class: 'aside'}, sentences.map(text => html('li', {}, text)));
}
