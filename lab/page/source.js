// A design's text, with its lines numbered and each problem's line marked.

function makeSource(onInput) {
  const numbers = html('pre', {class: 'numbers', 'aria-hidden': true});
  const stripes = html('div', {'aria-hidden': true});
  const area = html('textarea', {wrap: 'off', spellcheck: 'false', autocapitalize: 'off', 'aria-label': 'The definition, as an ini file',
    oninput: () => {
      fit();
      onInput(area.value);
    }});
  const problems = html('div', {role: 'status'});
  const sheet = html('div', {class: 'source'}, html('div', {}, stripes, numbers, area));

  /** The text never scrolls by itself, so that the numbers and the marks stay beside their lines. */
  function fit() {
    const lines = area.value.split('\n').length;
    area.rows = lines + 1;
    numbers.textContent = Array.from({length: lines}, (_, line) => line + 1).join('\n');
  }

  function goToLine(line) {
    const lines = area.value.split('\n');
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    stripes.querySelector(`[data-line="${line}"]`)?.scrollIntoView({block: 'nearest'});
  }

  function show(text, found) {
    if (area.value !== text) area.value = text;
    fit();
    refill(stripes, found.filter(({line}) => line).map(({level, line}) =>
      html('div', {class: `stripe ${level}`, 'data-line': line, style: `--line-number: ${line}`})));
    refill(problems, found.map(({level, line, text: message}) => html('p', {class: `problem ${level}`},
      line > 0 && button(`Line ${line}`, () => goToLine(line), {class: 'link'}), ' ', sentenceOf(message))),
    found.length === 0 && aside('The game can be played, and nothing in it looks doubtful.'));
  }

  return {root: html('section', {class: 'card', 'aria-label': 'Text'}, html('h2', {}, 'Text'), sheet, problems), show};
}
