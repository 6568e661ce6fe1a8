// The jobs in the lab's folder: how far each is, and what the finished ones found.

function roughTime(seconds) {
  if (seconds < 100) return `${Math.max(5, 5 * Math.round(seconds / 5))} seconds`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} minutes` : `${decimal(1)(seconds / 3600)} hours`;
}

function progressText({state, games, games_done: done, seconds_left: left}) {
  if (state === 'finished') return `Finished, with ${count(games)} games.`;
  if (state === 'damaged') return '';
  const soFar = games === undefined ? 'Starting' : `${count(done)} of ${count(games)} games`;
  return {running: `${soFar}${left === undefined ? '' : `, with about ${roughTime(left)} left`}.`, stopping: `${soFar}. Stopping.`,
    unfinished: `${soFar}. It is not running in this lab; resuming plays only what is missing.`}[state];
}

function drawFindings({findings, repairs}, adopt) {
  return [
    findings.map(({heading, values, statements}) => [findings.length > 1 && html('h4', {}, heading),
      values?.rows.length > 0 && table('The values to quote', ['Piece', ...values.columns], values.rows),
      html('dl', {}, statements.map(([topic, text]) => [html('dt', {}, topic), html('dd', {}, text)]))]),
    html('div', {class: 'repairs'}, lettered(repairs).map((repair, place) =>
      repairCard(repair, repair.game, button(`Adopt repair ${repair.label}`, () => adopt(place), {class: repair.confirmed && 'main'})))),
  ];
}

/** `act` asks for an action on the job, and shows the list that follows. */
function makeJobCard(app, folder, act) {
  const title = html('h3');
  const bar = html('progress', {'aria-label': 'Games played'});
  const text = html('p', {class: 'aside'});
  const error = html('p', {class: 'problem error'});
  const trouble = errorLine();
  const found = html('div');
  let state;
  const toggle = button('', () => refusedInto(trouble, () => act(state === 'unfinished' ? 'resume' : 'stop', folder)));
  const report = html('a', {href: `report?${new URLSearchParams({job: folder})}`, target: '_blank', rel: 'noopener'});
  const adopt = repair => refusedInto(trouble, async () => app.openNew(await ask('adopt', {folder, repair})));
  const findings = html('details', {ontoggle: () => findings.open && refusedInto(trouble, async () => {
    refill(found, drawFindings(await ask('findings', {folder}), adopt));
  })}, html('summary', {}, 'The findings'), found);

  function show(job, isNewest) {
    // The answer is shown to whoever has waited for it.
    if (job.state === 'finished' && state !== 'finished' && (state || isNewest)) findings.open = true;
    state = job.state;
    title.textContent = capitalised(job.title);
    bar.hidden = toggle.hidden = state === 'finished' || state === 'damaged';
    Object.assign(bar, {max: job.games || 1, value: job.games_done ?? 0});
    text.textContent = `${progressText(job)} Its folder is ${folder}.`;
    error.textContent = job.error ? sentenceOf(job.error) : '';
    toggle.textContent = state === 'unfinished' ? 'Resume' : 'Stop';
    report.hidden = job.games === undefined;
    report.textContent = state === 'finished' ? 'Open the report' : 'Open the report so far';
    findings.hidden = state !== 'finished';
    root.dataset.state = state;
  }

  const root = html('article', {class: 'card job'}, title, bar, text, error, html('div', {class: 'controls actions'}, toggle, report), trouble, findings);
  return {root, show};
}

/** @param {function(): void} onChange is called when a job has begun, stopped or finished */
function makeJobList(app, onChange) {
  const nextTurn = makeTurns();
  const root = html('div');
  const none = aside('There is none in this folder yet.');
  let cards = new Map();
  let states;

  /** It then goes on looking, but spends only a little of its time on that. */
  async function act(action, folder, order = {}) {
    const isLatest = nextTurn();
    const began = performance.now();
    try {
      const {jobs} = await ask('job', {...order, action, folder});
      if (isLatest()) show(jobs);
    } finally {
      const rest = action === 'list' ? 1000 + 5 * (performance.now() - began) : 300;
      pause(rest).then(() => isLatest() && act('list'));
    }
  }

  function show(jobs) {
    const before = states;
    states = new Map(jobs.map(({folder, state}) => [folder, state]));
    if (before && String([...before]) !== String([...states])) onChange();
    cards = new Map(jobs.map(({folder}) => [folder, cards.get(folder) ?? makeJobCard(app, folder, act)]));
    jobs.forEach((job, place) => cards.get(job.folder).show(job, place === 0));
    const wanted = jobs.length > 0 ? [...cards.values()].map(card => card.root) : [none];
    // To put a card in again would take the focus from it.
    if (wanted.length !== root.children.length || wanted.some((card, place) => card !== root.children[place])) root.replaceChildren(...wanted);
  }

  return {root, act, stateOf: folder => states?.get(folder), stopLooking: nextTurn};
}
