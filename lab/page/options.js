// The form of rules. The program's schema of options says what it holds.

const VALUE_HINTS = {pieces: 'letters, * or -', squares: 'd4 *8 a*'};

/** One option's control. `edit` gets each change as it is made. */
function makeField({key, words, kind, choices, lowest, highest, rare}, edit) {
  const trouble = errorLine();
  const send = () => refusedInto(trouble, () =>
    edit({kind: 'option', key, value: kind === 'flag' ? String(control.checked) : control.value}, kind !== 'flag' && kind !== 'choice' && key));
  const control = kind === 'flag' ? html('input', {type: 'checkbox', onchange: send}) :
    kind === 'choice' ? dropDown(choices, send) :
      kind === 'number' ? html('input', {type: 'number', min: lowest, max: highest, oninput: send}) :
        textInput({class: 'code', placeholder: VALUE_HINTS[kind], oninput: send});
  const problems = html('div');
  const text = [words, ' ', html('code', {}, key)];
  const root = html('div', {class: `field ${kind}`, 'data-option': key},
    kind === 'flag' ? checkbox(text, control) : labelled(text, control), trouble, problems);
  let view;
  // An emptied field shows what holds without its line, once it is left.
  control.addEventListener('blur', () => setTimeout(() => show(view)));

  /** A line that cannot be read is shown as it is written, so that it can be mended here. */
  function show(shown) {
    view = shown;
    const isWritten = key in view.written;
    const lines = problemLines(view, key);
    if (kind === 'flag') control.checked = view.values[key] === 'true';
    else setValue(control, (kind === 'choice' ? undefined : view.written[key]) ?? view.values[key] ?? '');
    root.classList.toggle('written', isWritten);
    root.classList.toggle('rare', rare && !isWritten && lines.length === 0);
    if (lines.length > 0 || problems.hasChildNodes()) refill(problems, lines);
    return {isWritten, hasProblem: lines.length > 0};
  }

  return {root, key, text: `${words} ${key}`.toLowerCase(), show};
}

function makeOptions(form, edit) {
  const topics = form.map(({title, options}) => {
    const fields = options.map(option => makeField(option, edit));
    const tally = html('small');
    return {fields, tally, root: html('details', {}, html('summary', {}, title, tally), fields.map(({root}) => root))};
  });

  const search = html('input', {type: 'search', oninput: () => {
    const wanted = search.value.trim().toLowerCase();
    for (const {fields, root: topic} of topics) {
      for (const field of fields) field.root.hidden = !field.text.includes(wanted);
      topic.hidden = fields.every(field => field.root.hidden);
      topic.open = wanted !== '';
    }
  }});
  const bySide = html('input', {type: 'checkbox', onchange: () => root.classList.toggle('by-side', bySide.checked)});
  const sentences = html('ul');
  const root = html('section', {class: 'card options', 'aria-label': 'Rules'}, html('h2', {}, 'Rules'), sentences,
    html('div', {class: 'controls'}, labelled('Find a rule', search), checkbox('Set each side apart', bySide)),
    topics.map(topic => topic.root));

  function show(view) {
    if (view.game) refill(sentences, view.game.rules.map(rule => html('li', {}, rule)));
    for (const {fields, tally} of topics) {
      const states = fields.map(field => field.show(view));
      const written = states.filter(({isWritten}) => isWritten).length;
      tally.textContent = [written > 0 && `${written} set here`, states.some(({hasProblem}) => hasProblem) && 'look inside'].filter(Boolean).join(', ');
    }
  }

  return {root, show};
}
