const {results, exhibits, files} = JSON.parse(document.getElementById('data').textContent);

/** Sections about one variant. Each function returns its contents, or null if there is nothing to show. */
const VARIANT_SECTIONS = {rules: rulesSection, values: valuesSection, squares: squaresSection,
  balance: balanceSection, repair: repairSection, endings: endingsSection, openings: openingsSection,
  games: gamesSection, training: trainingSection};

/** Results that were edited by hand may break one section, but must not take the others with it. */
function contentsOf(draw) {
  try {
    return draw();
  } catch (error) {
    console.error(error);
    return html('p', {class: 'card notice'}, 'This section cannot be drawn, as its results are damaged.');
  }
}

function setSection(id, draw, subject) {
  const section = document.getElementById(id);
  const contents = contentsOf(draw);
  section.hidden = !contents;
  refill(section.lastElementChild, contents);
  section.querySelector('h2 small')?.remove();
  if (subject) section.firstElementChild.append(html('small', {}, subject));
}

function showVariant(game) {
  const about = list => (results[list] ?? []).filter(({variant}) => variant === game.name);
  const variant = {name: game.name, game, budgets: about('variants'), values: about('values')[0], book: about('books')[0],
    race: about('improvements')[0], crossCheck: about('cross_checks')[0], training: about('trainings')[0],
    endings: about('endings')[0]};
  for (const [id, contents] of Object.entries(VARIANT_SECTIONS))
    setSection(id, () => contents(variant, results), exhibits.length > 1 && game.name);
  refill(document.getElementById('links'), [...document.querySelectorAll('section:not([hidden])')].map(section =>
    html('a', {href: `#${section.id}`}, section.firstElementChild.firstChild.textContent)));
}

function offerThemes() {
  const button = document.getElementById('theme');
  const system = matchMedia('(prefers-color-scheme: dark)');
  const setTheme = isDark => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    button.textContent = isDark ? 'Light' : 'Dark';
    button.setAttribute('aria-label', `Switch to ${isDark ? 'light' : 'dark'} colours`);
    recolourPlots();
  };
  button.addEventListener('click', () => setTheme(document.documentElement.dataset.theme !== 'dark'));
  system.addEventListener('change', () => setTheme(system.matches));
  button.hidden = false;
  setTheme(system.matches);
}

Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
offerThemes();
setSection('comparison', () => comparisonSection(results));
showVariant(exhibits[0]);
if (exhibits.length > 1) {
  const label = results.variants_listed > exhibits.length ? `First ${exhibits.length} variants` : 'Variant';
  refill(document.getElementById('picker'), picker(label, exhibits.map(game => [game.name, game]), exhibits[0], showVariant));
}
document.querySelector('nav').hidden = false;
refill(document.getElementById('files'), files.map(([name, text]) =>
  html('a', {download: name, href: URL.createObjectURL(new Blob([text]))}, `Save ${name}, which the command reads`)));
