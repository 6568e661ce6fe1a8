// How soon the lab's page shows an edit or a move: from the event until the next paint after the answer.
// It is measured on an idle machine, and then while the lab runs a study on every core.
const {Lab, WIDE, field, launchBrowser, playAtRandom, press, seen, sitDownAt, withPage} = require('./lab');

const EDITS_OF_EACH_KIND = 15;
const PLIES = 80;
const emptyRanks = '16/'.repeat(12);
const DESIGNS = {
  'perfect-chess': '[perfect-chess:perfect-chess]\n',
  shogi: '[shogi:shogi]\n',
  gross: '[gross:gross]\n',
  largest: '[largest:chess]\nmaxFile = p\nmaxRank = 16\ncastling = false\ncustomPiece1 = l:KNADcaKmcabK\ncustomPiece2 = o:qN\n' +
    `promotionRegionWhite = *16\ndoubleStepRegionBlack = *15\nstartFen = rnbolrbqkbrlobnr/${'p'.repeat(16)}/${emptyRanks}${'P'.repeat(16)}/RNBOLRBQKBRLOBNR w - - 0 1\n`,
};

/** Runs in the page: a letter typed in the text, a rule set in the form, a piece put on the board, and a move painted. */
async function timeEdits(rounds) {
  const find = selector => document.querySelector(`#design ${selector}`);
  const type = (input, value) => Object.assign(input, {value}).dispatchEvent(new Event('input', {bubbles: true}));
  const click = node => ['pointerdown', 'pointerup'].forEach(name => node.dispatchEvent(new PointerEvent(name, {bubbles: true})));
  click(find('[data-spot="=P"]'));
  const edits = [
    round => type(find('.source textarea'), `${find('.source textarea').value}# ${round}\n`),
    round => type(find('[data-option=nMoveRule] input'), 60 + round),
    () => click(find('.grid [data-square=a4]')),
    () => click(find('[data-square="3,1"]')),
  ];
  const times = [];
  for (let round = 0; round < rounds; round += 1) {
    for (const edit of edits) {
      const answered = new Promise(resolve => {
        new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(find('.source + div'), {childList: true});
      });
      const began = performance.now();
      edit(round);
      await answered;
      await new Promise(resolve => { requestAnimationFrame(() => setTimeout(resolve)); });
      times.push(performance.now() - began);
      await new Promise(resolve => { setTimeout(resolve, 30); });
    }
  }
  return times;
}

function report(what, times) {
  times.sort((a, b) => a - b);
  const at = share => times[Math.floor(share * (times.length - 1))].toFixed(0).padStart(4);
  console.log(`  ${what.padEnd(26)} median ${at(0.5)} ms, 95% ${at(0.95)} ms, longest ${at(1)} ms, of ${times.length}`);
}

async function measure(page) {
  for (const name of Object.keys(DESIGNS)) {
    await page.reload();
    await press(page, 'Design');
    await page.locator('#game').selectOption(JSON.stringify({file: `${name}.ini`, section: 0}));
    await seen(page, `${name}.ini is saved`);
    report(`an edit of ${name}`, await page.evaluate(timeEdits, EDITS_OF_EACH_KIND));
  }
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  for (const choice of [{shipped: 'chess'}, {shipped: 'shogi'}, {shipped: 'amazons'}, {file: 'largest.ini', section: 0}]) {
    await sitDownAt(page, choice);
    report(`a move in ${choice.shipped ?? 'largest'}`, await page.evaluate(playAtRandom, {seed: 1, plies: PLIES, waitsForPaint: true}));
  }
}

async function main() {
  const browser = await launchBrowser();
  const lab = new Lab();
  for (const [name, text] of Object.entries(DESIGNS)) lab.write(`${name}.ini`, text);
  await lab.start();
  try {
    await withPage(browser, lab, WIDE, async page => {
      page.on('dialog', dialog => dialog.accept());
      console.log('Idle');
      await measure(page);
      await page.locator('#game').selectOption('capablanca');
      await press(page, 'Study');
      await field(page, 'Effort').selectOption('standard');
      await seen(page, 'It needs');
      await press(page, 'Start');
      await page.waitForFunction(() => document.querySelector('progress')?.value > 0);
      console.log('While a study runs');
      await measure(page);
      await press(page, 'Study');
      await page.locator('.job[data-state=running]').waitFor();
    });
  } finally {
    await lab.remove();
    await browser.close();
  }
}

main();
