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

const saveLink = (name, text, label) => html('a', {download: name, href: URL.createObjectURL(new Blob([text]))}, label);

/** Where the browser allows no clipboard, the text is left selected. */
function copyable(text, ...more) {
  const code = html('code', {}, text);
  const button = html('button', {type: 'button', onclick: () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(text).then(() => { button.textContent = 'Copied'; }, () => {});
  }}, 'Copy');
  return [html('pre', {tabindex: 0}, code), html('div', {class: 'controls actions'}, button, more)];
}

function table(label, header, rows) {
  return html('div', {class: 'scroller', tabindex: 0, role: 'region', 'aria-label': label}, html('table', {},
    html('thead', {}, html('tr', {}, header.map(text => html('th', {scope: 'col'}, text)))),
    html('tbody', {}, rows.map(([name, ...cells]) =>
      html('tr', {}, html('th', {scope: 'row'}, name), cells.map(cell => html('td', {}, cell)))))));
}

const count = number => number.toLocaleString('en');
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);

/** An exact tie goes to the even digit, as it does in the findings and on the screen. */
function rounded(number, places) {
  const isTie = Math.abs(number * 2 ** (places + 1)) % 2 === 1;
  return (isTie ? 2 * Math.round(number * 10 ** places / 2) / 10 ** places : number).toFixed(places);
}

const decimal = places => number => rounded(number, places).replace(/^-(?=0\.?0*$)/, '').replace('-', '−');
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
