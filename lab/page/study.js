// The Study screen: the order for a job, with its cost; and the jobs that there are.

const JOB_KINDS = new Map([
  ['study', ['Study it', 'What the pieces are worth, whether the game is fair, and how to open it.']],
  ['compare', ['Compare it', 'How it differs from another game or version in fairness, draws and length.']],
  ['repair', ['Repair it', 'A search for small changes that make it fairer or more decisive.']],
]);

function drawVersions({same, sides}) {
  return [html('div', {class: 'versions'}, sides.map(({game, rules, pieces, squares}) => html('div', {},
    html('h3', {}, game.name), drawBoard(game, game.board, {marked: squares}),
    html('ul', {}, rules.map(rule => html('li', {}, rule))),
    html('div', {class: 'tiles'}, game.pieces.filter(({letter}) => pieces.includes(letter))
      .map(piece => pieceTile(game, piece, `${capitalised(piece.moves)}.`)))))),
  aside(same ? 'These have the same rules.' : 'Each side shows only the rules and pieces that the other lacks, and marks the squares that differ.')];
}

function makeStudyScreen(app) {
  const {shelf} = app;
  const nextTurn = makeTurns();
  const jobs = makeJobList(app, price);
  const trouble = errorLine();
  const cost = html('p', {class: 'cost', role: 'status'});
  const command = html('div');
  const versions = html('div');
  const about = aside();

  const numberInput = (placeholder, value) => html('input', {type: 'number', min: 1, placeholder, value});
  const kinds = [...JOB_KINDS].map(([value, [text]], place) => checkbox(text, html('input', {type: 'radio', name: 'kind', value, checked: place === 0})));
  const effort = dropDown([['quick', 'Quick'], ['standard', 'Standard'], ['thorough', 'Thorough']]);
  const rival = dropDown([]);
  const aim = dropDown([['both', 'Fair and decisive'], ['fair', 'Fair'], ['decisive', 'Decisive'], ['length', 'Of a given length']]);
  const numbers = {length: numberInput('', 40), count: numberInput('as the effort has'), nodes: numberInput('as the effort has')};
  const kept = [['array', 'Keep the array'], ['moves', 'Keep the moves'], ['goal', 'Keep the goal']]
    .map(([value, text]) => checkbox(text, html('input', {type: 'checkbox', value})));
  const untuned = html('input', {type: 'checkbox'});
  const length = labelled('Moves in a game', numbers.length);
  const ofComparison = labelled('With', rival);
  const ofRepair = html('div', {class: 'controls'}, labelled('Make it', aim), length, kept);
  const smaller = html('details', {}, html('summary', {}, 'Set its size yourself'), html('div', {class: 'controls'},
    labelled('Games of each', numbers.count), labelled('Nodes a move', numbers.nodes), checkbox('Do not train the engine first', untuned)));

  const kind = () => form.elements.kind.value;
  const choices = () => kind() === 'compare' ? [shelf.chosen, JSON.parse(rival.value)] : [shelf.chosen];
  const unsaved = () => choices().map(({file}) => shelf.drafts.get(file)).filter(draft => draft && !draft.isSaved);

  function order() {
    const given = Object.entries(numbers).filter(([name, input]) => input.value && (name !== 'length' || !length.hidden));
    return {kind: kind(), games: choices(), effort: effort.value, aim: aim.value, untuned: untuned.checked,
      keep: kept.map(label => label.control).filter(({checked}) => checked).map(({value}) => value),
      ...Object.fromEntries(given.map(([name, input]) => [name, Number(input.value)]))};
  }

  async function price() {
    const isLatest = nextTurn();
    about.textContent = JOB_KINDS.get(kind())[1];
    ofComparison.hidden = versions.hidden = kind() !== 'compare';
    ofRepair.hidden = kind() !== 'repair';
    length.hidden = ofRepair.hidden || aim.value !== 'length';
    smaller.hidden = kind() === 'study';
    saver.hidden = unsaved().length === 0;
    cost.textContent = saver.hidden ? 'Reckoning the cost.' : 'A job reads the file, so save your changes first.';
    trouble.textContent = '';
    refill(command);
    setUsable(starter, false);
    const heard = html('p');
    const answer = await refusedInto(heard, async () => {
      const differences = versions.hidden ? null : await ask('differences', {games: choices().map(choice => shelf.gameOf(choice))});
      if (isLatest()) refill(versions, differences && drawVersions(differences));
      return saver.hidden && ask('job', {action: 'price', ...order()});
    });
    if (!isLatest()) return;
    trouble.textContent = heard.textContent;
    if (answer === undefined) cost.textContent = '';
    if (!answer) return;
    const standing = {running: 'It is running, under Jobs.', finished: 'It is finished, under Jobs.'}[jobs.stateOf(answer.folder)];
    cost.textContent = standing ?? `It needs ${count(answer.games - answer.games_done)} ${answer.games_done > 0 ? 'more ' : ''}games, ` +
      `which should take about ${roughTime(answer.seconds)} here.`;
    refill(command, html('details', {}, html('summary', {}, 'The same in a terminal'), copyable(answer.command)));
    setUsable(starter, !standing);
  }

  const saver = button('Save', () => refusedInto(trouble, async () => {
    for (const draft of unsaved()) {
      if (!await draft.save()) throw new Refusal(`${draft.file} was changed outside the lab; Save on the Design screen lets you choose`);
    }
    starter.focus();
    await app.lookAgain();
  }).then(() => trouble.textContent || price()));
  const starter = html('button', {class: 'main'}, 'Start');
  const start = () => starter.getAttribute('aria-disabled') === 'false' && refusedInto(trouble, async () => {
    setUsable(starter, false);
    await jobs.act('start', undefined, order());
    jobs.root.scrollIntoView({block: 'nearest'});
  });
  const form = formOf({class: 'card', oninput: price}, start, html('div', {class: 'controls kinds', role: 'radiogroup', 'aria-label': 'What to do'}, kinds), about,
    html('div', {class: 'controls'}, labelled('Effort', effort), ofComparison), ofRepair, smaller, versions,
    html('div', {class: 'controls actions'}, starter, saver, cost), trouble, command);

  function enter() {
    const chosen = JSON.stringify(shelf.chosen);
    const before = rival.value;
    refill(rival, shelf.options());
    // The likeliest rival is the design that was saved before this one.
    const others = [...rival.options].map(({value}) => value).filter(value => value !== chosen);
    rival.value = [before, others.find(value => 'file' in JSON.parse(value)), JSON.stringify({shipped: 'chess'}), others[0]].find(value => others.includes(value));
    jobs.act('list');
    price();
  }

  return {root: html('div', {class: 'column'}, form, html('h2', {}, 'Jobs'), jobs.root), enter, leave: () => [nextTurn(), jobs.stopLooking()]};
}
