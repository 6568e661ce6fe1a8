// A random game of every shipped variant, entered through the page's board. VARIANTS names some instead.
const assert = require('node:assert/strict');
const {test} = require('node:test');
const {Lab, WIDE, launchBrowser, playAtRandom, sitDownAt, withPage} = require('./lab');

const MOST_PLIES = 4000;

async function playOut(page, lab, name, seed) {
  await sitDownAt(page, {shipped: name});
  const {length: plies} = await page.evaluate(playAtRandom, {seed});
  const {fen, moves} = await page.evaluate(() => JSON.parse(sessionStorage.getItem(document.getElementById('play').dataset.record)));
  assert.equal(moves.length, plies);
  const [file] = (await page.locator('#play [role=status]:text("is kept as")').textContent()).match(/games\/\S+\.pgn/);
  const verdictAfter = played => lab.run(['uci', name], `position fen ${fen} moves ${played.join(' ')}\nd\n`);
  assert.doesNotMatch(verdictAfter(moves.slice(0, -1)), /Result|error/, name);
  const [, result] = verdictAfter(moves).match(/Result: (\S+)/) ?? (plies === MOST_PLIES ? [null, '1/2-1/2'] : assert.fail(`${name} goes on`));
  const words = {'1-0': 'White wins by', '0-1': 'Black wins by', '1/2-1/2': 'A draw by'}[result];
  assert.ok((await page.locator('#play .status').textContent()).startsWith(words), name);
  assert.ok(lab.read(file).includes(`[Result "${result}"]`), name);
  return plies;
}

test('a random game of each variant ends as the referee says', async context => {
  const browser = await launchBrowser();
  const lab = await new Lab().start();
  try {
    const names = process.env.VARIANTS?.split(' ') ?? JSON.parse(lab.run(['variants', '--json'])).variants.map(({name}) => name);
    const waiting = names.entries();
    const lengths = [];
    await Promise.all([0, 1].map(() => withPage(browser, lab, WIDE, async page => {
      // Nobody is watching, and to paint each position would take most of the time.
      await page.addStyleTag({content: '#play .grid, #play .score-sheet { content-visibility: hidden; }'});
      for (const [place, name] of waiting) lengths.push(await playOut(page, lab, name, place + 1));
    })));
    context.diagnostic(`${lengths.length} games, with ${lengths.reduce((sum, plies) => sum + plies)} plies`);
  } finally {
    await lab.remove();
    await browser.close();
  }
});
