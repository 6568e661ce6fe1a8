const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {after, before, test} = require('node:test');
const {Lab, PHONE, WIDE, atPly, field, launchBrowser, press, seen, sitDownAt, square, withPage} = require('./lab');

const TINY = fs.readFileSync(path.join(__dirname, '../data/tiny.ini'), 'utf8');
const A_JOB = 240_000;
let browser;

before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

function labTest(name, device, use, files = {}) {
  test(name, async () => {
    const lab = new Lab();
    for (const [file, text] of Object.entries(files)) lab.write(file, text);
    await lab.start();
    try {
      await withPage(browser, lab, device, page => use(page, lab));
    } finally {
      await lab.remove();
    }
  });
}

const source = page => page.locator('.source textarea');
const textHas = (page, part, isThere = true) =>
  page.waitForFunction(([wanted, there]) => document.querySelector('.source textarea').value.includes(wanted) === there, [part, isThere]);
const option = (page, key) => page.locator(`[data-option=${key}] :is(input, select)`);
const pieceOn = (page, name) => square(page, name).locator('title').allTextContents().then(String);
const movesOn = (page, screen) => page.locator(`${screen} .desk .score-sheet button`).allTextContents().then(texts => texts.join(' ').replaceAll('\u00a0', ' '));

async function middleOf(locator) {
  const {x, y, width, height} = await locator.boundingBox();
  return {x: x + width / 2, y: y + height / 2};
}

async function drag(page, from, to) {
  const [start, end] = [await middleOf(from), await middleOf(to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, {steps: 3});
  await page.mouse.up();
}

/** Clicks each step, and waits for the move. */
async function enter(page, plies, ...steps) {
  for (const step of steps) await (/^[a-p]\d+$/.test(step) ? square(page, step) : page.locator(`#play [data-spot="${step}"]`)).click();
  await atPly(page, plies);
}

/** Nothing may stick out sideways, on either screen and in either colours. */
async function look(page, name) {
  for (const [size, {viewport}] of Object.entries({phone: PHONE, wide: WIDE})) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({colorScheme});
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
      if (process.env.SCREENSHOTS)
        await page.screenshot({path: path.join(process.env.SCREENSHOTS, `lab-${name}-${size}-${colorScheme}.png`), fullPage: true});
    }
  }
}

labTest('a game is designed from a shipped one, and the command line reads it', WIDE, async (page, lab) => {
  await look(page, 'start');
  await field(page, 'Name').fill('champions');
  await press(page, 'Create');
  await textHas(page, '[champions:chess]');
  await source(page).fill(`${await source(page).inputValue()}# Games should end.\nnMoveRule = 40   # for now\n`);

  await field(page, 'Files').selectOption('9');
  await field(page, 'Ranks').selectOption('9');
  await textHas(page, 'promotionRegionWhite = *9');
  await field(page, 'New piece').fill('Champion');
  await press(page, 'Add');
  await textHas(page, 'c:Champion');
  for (const [offset, betza] of [['0,1', 'W'], ['2,2', 'WA'], ['2,0', 'WDA']]) {
    await square(page, offset).click();
    await textHas(page, `c:${betza}\n`);
  }
  assert.equal(await field(page, 'Betza').inputValue(), 'WDA');
  await drag(page, page.getByTitle('White Champion'), square(page, 'i1'));
  await textHas(page, 'rnbqkbnrc/');
  await page.getByTitle('White Pawn').click();
  await square(page, 'i2').click();
  await textHas(page, 'startFen = rnbqkbnrc/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKBNRC w KQkq - 0 1');
  await seen(page, /A first guess: \d\.\d pawns/);

  await field(page, 'Find a rule').fill('draw');
  assert.equal(await option(page, 'nMoveRule').inputValue(), '40');
  await option(page, 'nMoveRule').fill('30');
  await textHas(page, '# Games should end.\nnMoveRule = 30   # for now');
  await press(page, 'Undo');
  await textHas(page, 'nMoveRule = 40 ');
  await press(page, 'Redo');
  await textHas(page, 'nMoveRule = 30 ');
  await press(page, 'Save');
  await seen(page, 'champions.ini is saved');
  await look(page, 'design');
  const game = JSON.parse(lab.run(['variants', 'champions.ini', '--json']));
  assert.deepEqual([game.files, game.ranks, game.warnings], [9, 9, []]);
  assert.equal(game.pieces.find(({name}) => name === 'Champion').moves, 'WDA');
  assert.deepEqual(lab.list('.'), ['champions.ini']);
});

labTest('errors show beside their cause, and spoil nothing else', WIDE, async page => {
  await page.getByRole('button', {name: 'Knight', exact: true}).click();
  await field(page, 'Betza').fill('Nx');
  await page.locator('[aria-label=Pieces] .error:text("lending")').waitFor();
  await field(page, 'Betza').fill('NC');
  await textHas(page, 'customPiece1 = n:NC');
  await square(page, '1,3').waitFor();
  assert.equal(await page.locator('[aria-label=Pieces] .grid .quiet').count(), 16);

  await field(page, 'Find a rule').fill('wall');
  await option(page, 'wallingRule').selectOption('static');
  await field(page, 'Find a rule').fill('drop');
  await option(page, 'pieceDrops').check();
  await page.locator('[data-option=pieceDrops] .error:text("contradicts")').waitFor();
  await look(page, 'errors');
  await option(page, 'pieceDrops').uncheck();
  await textHas(page, 'pieceDrops', false);

  await source(page).fill('[mine:chess]\nnMoveRul = 3\nstartFen = 8/8\n');
  await seen(page, 'did you mean \'nMoveRule\'?');
  assert.deepEqual(await page.locator('.stripe.error').evaluateAll(all => all.map(({dataset}) => dataset.line)), ['2']);
  await press(page, 'Play');
  await seen(page, 'cannot be played: line 2');
  await press(page, 'Design');
  await source(page).fill('');
  await seen(page, 'has no [section]');
  await press(page, 'Undo');
  await textHas(page, '[mine:chess]');
}, {'mine.ini': '[mine:chess]\n'});

labTest('a design starts from a pasted section or from a diagram’s file', WIDE, async (page, lab) => {
  await page.getByText('Or start from a text').click();
  await page.getByPlaceholder('Paste an ini').fill('# Mine.\n[wide:capablanca]\nnMoveRule = 9\n');
  await press(page, 'Create from the text');
  await textHas(page, '# Mine.\n[wide:capablanca]');
  assert.equal(await pieceOn(page, 'j1'), 'White Rook');
  await press(page, 'New design');
  const diagram = 'files=6\r\nranks=6\r\npromoChoice=Q\r\npawn::fmWfcF::a2-f2\r\nqueen::Q::c1\r\nking::K::d1\r\n';
  await field(page, 'Name').fill('drawn');
  await field(page, 'Or open a file').setInputFiles({name: 'page.txt', mimeType: 'text/plain', buffer: Buffer.from(`\ufeff${diagram}`, 'utf16le')});
  await page.waitForFunction(() => document.querySelector('#design details textarea').value.startsWith('files=6\n'));
  await press(page, 'Create from the text');
  await textHas(page, '[drawn]');
  assert.equal(JSON.parse(lab.run(['variants', 'drawn.ini', '--json'])).files, 6);
});

labTest('the chosen section stays chosen as others come and go', WIDE, async page => {
  const isChosen = name => page.waitForFunction(text => document.querySelector('#game').selectedOptions[0]?.text === text, `${name} (two.ini)`);
  await page.locator('#game').selectOption('kid (two.ini)');
  await square(page, 'j1').waitFor();
  await source(page).fill(`[top:gardner]\n${await source(page).inputValue()}`);
  await page.locator('#game option:text("top")').waitFor({state: 'attached'});
  await isChosen('kid');
  await square(page, 'j1').waitFor();
  await source(page).fill('[last:gardner]\n');
  await isChosen('last');
}, {'two.ini': '[base:chess]\n[kid:capablanca]\n'});

labTest('a file that was changed outside is not overwritten unasked', WIDE, async (page, lab) => {
  lab.write('mine.ini', '[mine:chess]\nnMoveRule = 1\n');
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await textHas(page, 'nMoveRule = 1');
  await source(page).fill('[mine:chess]\nnMoveRule = 2\n');
  lab.write('mine.ini', '[mine:chess]\nnMoveRule = 3\n');
  await page.keyboard.press('Control+s');
  await seen(page, 'was changed outside');
  assert.match(lab.read('mine.ini'), /= 3/);
  await press(page, 'Save mine, and keep that one as a backup');
  await seen(page, 'mine.ini is saved');
  assert.match(lab.read('mine.ini'), /= 2/);
  assert.match(lab.read('mine.ini.~1~'), /= 3/);
}, {'mine.ini': '[mine:chess]\n'});

labTest('moves are made by click and by drag, and taken back', WIDE, async (page, lab) => {
  await press(page, 'Play');
  await enter(page, 2, 'e2', 'e4');
  await drag(page, square(page, 'g1'), square(page, 'f3'));
  await atPly(page, 4);
  await square(page, 'b1').click();
  await look(page, 'play');
  await press(page, 'Take back');
  await atPly(page, 2);
  await page.reload();
  await atPly(page, 2);
  assert.equal(await pieceOn(page, 'g1'), 'White Knight');
  await page.locator('#game').selectOption('gardner');
  await atPly(page, 0);
  await page.locator('#game').selectOption('chess');
  await atPly(page, 2);
  await press(page, 'Resign');
  await seen(page, 'The game is kept as games/');
  assert.match(lab.read(`games/${lab.list('games')[0]}`), /\[White "You"\][^]*1\. e4 \S+ 0-1/);

  await field(page, 'White').selectOption('0');
  await press(page, 'New game');
  await atPly(page, 3);
  assert.equal(lab.list('games').length, 1);
  await press(page, 'Pause');
  await seen(page, /is to move/);
});

labTest('hands, promotions, walls, gating, passes and long turns can be entered', WIDE, async page => {
  await sitDownAt(page, {shipped: 'crazyhouse'});
  for (const [ply, move] of ['e2 e4', 'd7 d5', 'e4 d5', 'c7 c6', 'd5 c6', 'g8 f6', 'c6 b7', 'e7 e6'].entries()) await enter(page, ply + 1, ...move.split(' '));
  await enter(page, 8, 'b7', 'a8');
  await look(page, 'promotion');
  await enter(page, 9, '?bxa8=N');
  await enter(page, 10, 'f8', 'e7');
  await drag(page, page.locator('#play [data-spot="@R"]'), square(page, 'a5'));
  await atPly(page, 11);
  await enter(page, 12, 'e8', 'g8');
  assert.match(await movesOn(page, '#play'), /5\. bxa8=N Be7 6\. R@a5 O-O$/);

  await sitDownAt(page, {shipped: 'duck'});
  await enter(page, 0, 'e2', 'e4');
  await seen(page, 'choose the duck’s square');
  assert.equal(await pieceOn(page, 'e4'), 'White Pawn');
  await enter(page, 1, 'e2');
  assert.equal(await pieceOn(page, 'e2'), 'Duck');
  await sitDownAt(page, {shipped: 'seirawan'});
  await enter(page, 1, 'g1', 'f3', '?Nf3/H');
  await sitDownAt(page, {shipped: 'janggi'});
  await enter(page, 1, '?Pass');
  await sitDownAt(page, {shipped: 'marseillais'});
  await enter(page, 1, 'e2', 'e4');
  await seen(page, 'White is to make move 2 of 2');
  await enter(page, 2, 'd2', 'd4');
  await seen(page, 'Black is to move');
});

labTest('moves are made by a tap and by a finger’s drag', PHONE, async page => {
  await sitDownAt(page, {shipped: 'chess'});
  await square(page, 'e2').tap();
  await square(page, 'e4').tap();
  await atPly(page, 1);
  const screen = await page.context().newCDPSession(page);
  for (const [type, name] of [['touchStart', 'g8'], ['touchMove', 'g7'], ['touchMove', 'f6'], ['touchEnd']])
    await screen.send('Input.dispatchTouchEvent', {type, touchPoints: name ? [await middleOf(square(page, name))] : []});
  await atPly(page, 2);
  assert.equal(await movesOn(page, '#play'), '1. e4 Nf6');
});

labTest('a game is analysed, with its mistakes, the book and the tables', WIDE, async page => {
  await press(page, 'Analyse');
  await page.getByText('Load a game').click();
  await page.getByPlaceholder('Paste a game').fill('1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0');
  await press(page, 'Load the text');
  await page.locator('#analyse [data-mark="??"]:text("Nf6")').click();
  await seen(page, '3... Nf6?? is a blunder (White wins in 1)');
  await page.locator('.lines button:has-text("White wins in 1"):has-text("Qxf7#")').waitFor();
  await page.waitForFunction(() => Chart.getChart(document.querySelector('#analyse canvas')).data.datasets[0].data[6] > 0.99);
  assert.equal(await page.locator('.advice').count(), 3);
  await page.getByText('Load a game').click();
  await page.getByText('What the evaluation is made of').click();
  await seen(page, 'Material');
  await look(page, 'analyse');
  await square(page, 'a2').click();
  await square(page, 'a3').click();
  await press(page, 'Back to the game');
  await page.locator('#analyse .score-sheet button:text("Qxf7#")').waitFor();

  await press(page, 'Set up a position');
  await press(page, 'Clear');
  for (const [piece, name] of [['White King', 'g6'], ['White Rook', 'a1'], ['Black King', 'h8']]) {
    await page.locator('#analyse').getByTitle(piece).click();
    await square(page, name).click();
    await square(page, name).locator('.man').waitFor();
  }
  await look(page, 'set-up');
  await press(page, 'Analyse it');
  await seen(page, 'White wins in 1. That is exact');

  await page.locator('#game').selectOption('perfect-chess');
  await page.locator('.book button').first().waitFor();
});

labTest('a study goes from an empty folder to a report, across a stop and a kill', WIDE, async (page, lab) => {
  await page.getByText('Or start from a text').click();
  await page.getByPlaceholder('Paste an ini').fill(TINY);
  await press(page, 'Create from the text');
  await textHas(page, '[</script><b>:chess]');
  await press(page, 'Study');
  await seen(page, /It needs [\d,]+ games, which should take about/);
  await press(page, 'Start');
  const played = () => page.locator('progress').evaluate(({value}) => value);
  const playsPast = games => page.waitForFunction(least => document.querySelector('progress')?.value > least, games, {timeout: A_JOB});
  await playsPast(500);
  await look(page, 'study');
  await press(page, 'Stop');
  await press(page, 'Resume');
  await playsPast(await played() + 500);
  const beforeKill = await played();
  await lab.stop('SIGKILL');
  await seen(page, 'The lab does not answer');
  await lab.start();
  await page.goto(lab.address);
  await press(page, 'Study');
  await seen(page, /It needs [\d,]+ more games/);
  assert.ok(await played() >= beforeKill);
  await press(page, 'Resume');
  await page.locator('.job[data-state=finished] dd').first().waitFor({timeout: A_JOB});
  await page.locator('.job th:text-is("Knight")').waitFor();
  await seen(page, 'It is finished, under Jobs');
  await look(page, 'findings');
  const [report] = await Promise.all([page.context().waitForEvent('page'), page.getByText('Open the report').click()]);
  await report.locator('#values canvas').first().waitFor();
  assert.equal(await report.locator('h1').textContent(), '</script><b>');
  assert.equal(await report.locator('#missing').count(), 0);
  assert.equal(JSON.parse(lab.run(['study', 'my-game.ini', '--dry-run', '--json'])).state, 'done');

  await press(page, 'Analyse');
  await page.locator('.book button').first().waitFor();
  for (const screen of ['Design', 'Play']) await press(page, screen);
  await atPly(page, 0);
  assert.equal(await page.locator('script').count(), 2);
  assert.equal(await page.locator('b:text("script")').evaluateAll(all => all.filter(node => node.children.length > 0).length), 0);
});

labTest('a repair is adopted with one click, and compared with the original', WIDE, async (page, lab) => {
  await press(page, 'Study');
  await page.getByLabel('Repair it').check();
  await field(page, 'Make it').selectOption('decisive');
  await page.getByText('Set its size yourself').click();
  await field(page, 'Games of each').fill('100');
  await field(page, 'Nodes a move').fill('40');
  await page.getByLabel('Do not train').check();
  await seen(page, 'It needs');
  await press(page, 'Start');
  await page.getByRole('button', {name: 'Adopt repair A'}).waitFor({timeout: A_JOB});
  await look(page, 'repairs');
  await press(page, 'Adopt repair A');
  await textHas(page, '# Repaired: ');
  await textHas(page, '# A comment that must stay.');
  const [repair] = JSON.parse(lab.read('improvements/small/results.json')).improvements[0].repairs;
  assert.equal(JSON.parse(lab.run(['variants', `${repair.name}.ini`, '--json'])).rules, repair.rules);

  await press(page, 'Study');
  await page.getByLabel('Compare it').check();
  await field(page, 'With').selectOption('small');
  await page.locator('.versions h3:text-is("small")').waitFor();
  await seen(page, 'It needs');
  await press(page, 'Start');
  await page.locator('.job[data-state=finished]:has(h3:text("Comparison")) dd').first().waitFor({timeout: A_JOB});
  await look(page, 'compare');
}, {'small.ini': '# A comment that must stay.\n[small:gardner]\nnMoveRule = 30\n'});

labTest('everything is reached and worked by keys', WIDE, async (page, lab) => {
  const {keyboard} = page;
  const keys = async text => { for (const key of text.split(' ')) await keyboard.press(key); };
  async function tabTo(selector) {
    for (let tabs = 0; !await page.locator(selector).evaluateAll(all => all.includes(document.activeElement)); tabs += 1) {
      assert.ok(tabs < 120, `${selector} is out of reach`);
      await keyboard.press('Tab');
    }
  }
  const use = async name => {
    await tabTo(`:is(button, summary):text-is("${name}")`);
    await keyboard.press('Enter');
  };

  await use('Create');
  await textHas(page, '[my-game:chess]');
  await tabTo('[aria-label=Board] .grid');
  await keys('ArrowRight Q ArrowRight Delete');
  await textHas(page, '/RQ1QKBNR');
  await tabTo('[aria-label=Board] [title="White Rook"]');
  await keys('Enter');
  await tabTo('[aria-label=Board] .grid');
  await keys('Enter');
  await textHas(page, '/RQRQKBNR');
  await tabTo('[aria-label=Pieces] .grid');
  await keys('ArrowUp ArrowRight ArrowRight Enter');
  await textHas(page, 'q:QN');
  await tabTo('.options summary');
  await keys('Enter');
  await tabTo('[data-option=perpetualCheckIllegal] input');
  await keys('Space');
  await textHas(page, 'perpetualCheckIllegal = true');
  await keys('Control+z');
  await textHas(page, 'perpetualCheckIllegal', false);
  await keys('Control+s');
  await seen(page, 'my-game.ini is saved');
  assert.match(lab.read('my-game.ini'), /q:QN/);

  await use('Play');
  await atPly(page, 0);
  await tabTo('#play .grid');
  await keys('ArrowUp Enter ArrowUp Enter');
  await atPly(page, 2);
  await tabTo('#play form input');
  await keyboard.type('nf3\n');
  await atPly(page, 4);
  await use('Analyse this game');
  await page.locator('#analyse .score-sheet button').nth(3).waitFor();
  await keys('Home ArrowRight');
  await page.locator('#analyse [aria-current]:text("a3")').waitFor();
  await page.locator('.advice-list:not(.stale) .lines').waitFor();
  await tabTo('.lines button');
  await use('Set up a position');
  await tabTo('#analyse .grid');
  await keys('Delete');
  await square(page, 'a1').locator('.man').waitFor({state: 'detached'});
  await use('Analyse it');
  await seen(page, 'Black is to move');

  await use('Study');
  await seen(page, 'It needs');
  await use('Start');
  await page.locator('.job[data-state=running] progress[max]:not([max="1"])').waitFor();
  await use('Stop');
  await page.locator('.job[data-state=unfinished]').waitFor();
  await tabTo('.job a');
});
