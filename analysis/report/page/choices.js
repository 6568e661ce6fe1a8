// Pickers whose choices outlast a change of variant and a reload. The tab's history keeps them.

const remembered = {...history.state};

function remember(name, value) {
  remembered[name] = value;
  history.replaceState(remembered, '');
}

// A link to a section begins a new entry of the history.
addEventListener('hashchange', () => history.replaceState(remembered, ''));

/** @typedef {{label: string, options: [string, *][], first?: *}} Choice each option is a text and a value */

/** A plain value means the same in every variant, whatever its text is there. */
const keyOf = ([text, value]) => typeof value === 'object' ? text : value;

/** The value that was last chosen under this name, or else `first`, or else the first option's. */
function chosenValue(name, {options, first}) {
  return options.find(option => keyOf(option) === remembered[name])?.[1] ?? first ?? options[0][1];
}

/** @param {Choice} choice */
function picker(name, choice, onChoice) {
  const chosen = chosenValue(name, choice);
  const select = html('select', {autocomplete: 'off', onchange: () => {
    const option = choice.options[select.selectedIndex];
    remember(name, keyOf(option));
    onChoice(option[1]);
  }}, choice.options.map(([text, value]) => html('option', {selected: value === chosen}, text)));
  return html('label', {}, choice.label, select);
}

/**
 * Pickers above a body that is drawn anew at each choice.
 * @param {Object<string, Choice>} choices
 */
function withPickers(section, choices, draw) {
  const chosen = {};
  const body = html('div');
  const pickers = Object.entries(choices).map(([key, choice]) => {
    chosen[key] = chosenValue(`${section} ${key}`, choice);
    return choice.options.length > 1 && picker(`${section} ${key}`, choice, value => {
      chosen[key] = value;
      refill(body, draw(chosen));
    });
  });
  return [pickers.some(Boolean) && html('div', {class: 'controls'}, pickers), refill(body, draw(chosen))];
}
