const {results, exhibits, files} = JSON.parse(document.getElementById('data').textContent);

/** Sections about one variant. Each function returns its contents, or null if there is nothing to show. */
const VARIANT_SECTIONS = {rules: rulesSection, values: valuesSection, squares: squaresSection,
  balance: balanceSection, repair: repairSection, inventions: inventionsSection, endings: endingsSection, openings: openingsSection,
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
    endings: about('endings')[0], inventions: about('inventions')[0]};
  for (const [id, contents] of Object.entries(VARIANT_SECTIONS))
    setSection(id, () => contents(variant, results), exhibits.length > 1 && game.name);
  refill(document.getElementById('links'), [...document.querySelectorAll('section:not([hidden])')].map(section =>
    html('a', {href: `#${section.id}`}, section.firstElementChild.firstChild.textContent)));
}

/** Puts each variant's array beside its values, and each piece's picture beside its name. */
function drawGlances() {
  for (const glance of document.querySelectorAll('.glance')) {
    const game = exhibits.find(({name}) => name === glance.dataset.variant);
    if (!game) continue;
    glance.prepend(html('div', {}, drawBoard(game, game.board)));
    for (const row of glance.querySelectorAll('[data-letter]'))
      row.firstElementChild.prepend(pieceIcon(game, row.dataset.letter));
  }
}

function unfoldForPrint() {
  let folded = [];
  addEventListener('beforeprint', () => {
    folded = [...document.querySelectorAll('details:not([open])')];
    for (const details of folded) details.open = true;
  });
  addEventListener('afterprint', () => {
    for (const details of folded) details.open = false;
  });
}

/** The page's own path, quoted for a shell, lets the command work from any folder. */
function offerCommand() {
  const shown = document.querySelector('#reproduce pre');
  if (!shown) return;
  const path = `'${decodeURIComponent(location.pathname).replaceAll('\'', '\'\\\'\'')}'`;
  const isSaved = location.protocol === 'file:';
  shown.replaceWith(...copyable(shown.textContent.replace('report.html', name => isSaved ? path : name),
    files.map(([name, text]) => saveLink(name, text, `Save the plan alone, as ${name}`))));
  document.getElementById('unsaved').hidden = isSaved;
}

Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
offerThemes();
unfoldForPrint();
contentsOf(drawGlances);
setSection('comparison', () => comparisonSection(results));
const variants = {
  label: results.variants_listed > exhibits.length ? `First ${exhibits.length} variants` : 'Variant',
  options: exhibits.map(game => [game.name, game]),
};
showVariant(chosenValue('variant', variants));
if (exhibits.length > 1) refill(document.getElementById('picker'), picker('variant', variants, showVariant));
document.querySelector('nav').hidden = false;
offerCommand();
