// What the tests and the benchmark of the lab share: the real program, and its page in Chromium.
const assert = require('node:assert/strict');
const {spawn, spawnSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const readline = require('node:readline');
const {chromium} = require('playwright-core');

const WIDE = {viewport: {width: 1360, height: 860}};
const PHONE = {viewport: {width: 390, height: 720}, isMobile: true, hasTouch: true};

const launchBrowser = () => chromium.launch({executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic']});

/** A running `fairylab lab`, in an empty folder of its own. */
class Lab {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'fairylab-lab-'));

  async start() {
    this.process = spawn(process.env.FAIRYLAB, ['lab', this.folder, '--no-browser'], {stdio: ['ignore', 'pipe', 'ignore']});
    const [line] = await once(readline.createInterface(this.process.stdout), 'line');
    [this.address] = line.match(/http:\S+/);
    return this;
  }

  async stop(signal = 'SIGINT') {
    this.process.kill(signal);
    await once(this.process, 'exit');
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.folder, {recursive: true, maxRetries: 5});
  }

  read(name) { return fs.readFileSync(path.join(this.folder, name), 'utf8'); }
  write(name, text) { fs.writeFileSync(path.join(this.folder, name), text); }
  list(name) { return fs.readdirSync(path.join(this.folder, name)); }

  /** Runs the command line in the same folder. */
  run(words, input = '') {
    const ran = spawnSync(process.env.FAIRYLAB, words, {cwd: this.folder, encoding: 'utf8', input});
    assert.equal(ran.status, 0, ran.stderr);
    return ran.stdout;
  }
}

/** Whatever `use` does, the page must have no fault of its own, and ask nothing of anyone but the lab. */
async function withPage(browser, lab, device, use) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(10_000);
  // The page draws each game's seed, which decides a shuffled array and the engine's moves.
  await context.addInitScript(() => { Math.random = () => 0.25; });
  const trouble = [];
  // The browser logs each refusal, but those are the page's to show.
  context.on('console', message => ['error', 'warning'].includes(message.type()) && !message.text().startsWith('Failed to load') && trouble.push(message.text()));
  context.on('weberror', error => trouble.push(error.error().stack));
  context.on('request', request => request.url().startsWith(lab.address) || trouble.push(`a request for ${request.url()}`));
  const page = await context.newPage();
  try {
    await page.goto(lab.address);
    await page.locator('main .board:visible').first().waitFor();
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(trouble, []);
  }
}

const press = (page, name) => page.getByRole('button', {name, exact: true}).click();
const field = (page, name) => page.locator(`label:has(> span:text-is("${name}")) > :is(input, select):visible`);
const square = (page, name) => page.locator(`main .grid [data-square="${name}"]:visible`);
const seen = (page, text, timeout) => page.getByText(text).locator('visible=true').first().waitFor({timeout});
const atPly = (page, plies) => page.locator(`#play[data-plies="${plies}"]`).waitFor();

/** Opens the Play screen with a new game for two people. */
async function sitDownAt(page, choice) {
  await press(page, 'Play');
  await page.locator('#play[data-plies]').waitFor();
  await page.locator('#play select').last().selectOption('');
  await page.locator('#game').selectOption(JSON.stringify(choice));
  await page.locator(`#play[data-record^="${choice.shipped ?? choice.file.replace('.ini', '')} "]`).waitFor();
  await atPly(page, 0);
}

/**
 * Runs in the page. It clicks at random on what the board offers, until the game is over or has so many plies.
 * For each move, it gives the milliseconds from the last click until the page has changed, or has been painted.
 */
async function playAtRandom({seed, plies = Infinity, waitsForPaint = false}) {
  const screen = document.getElementById('play');
  let state = seed;
  const below = bound => (state = state * 48271 % 2147483647) % bound;
  const offered = () => screen.querySelectorAll('.pad .next');
  const times = [];
  while (offered().length > 0 && times.length < plies) {
    const board = screen.querySelector('.grid > svg');
    const target = offered()[below(offered().length)];
    const began = performance.now();
    for (const type of ['pointerdown', 'pointerup']) target.dispatchEvent(new PointerEvent(type, {bubbles: true}));
    // A step that does not finish a move is drawn at once.
    if (!board.isConnected) continue;
    await new Promise(resolve => { new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(screen, {attributes: true}); });
    if (waitsForPaint) await new Promise(resolve => { requestAnimationFrame(() => setTimeout(resolve)); });
    times.push(performance.now() - began);
  }
  return times;
}

module.exports = {playAtRandom, Lab, PHONE, WIDE, atPly, field, launchBrowser, press, seen, sitDownAt, square, withPage};
