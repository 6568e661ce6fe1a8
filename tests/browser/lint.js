// A page's scripts share one module, so they are linted as its form joins them.
const fs = require('node:fs');
const path = require('node:path');
const {Linter} = require('eslint');
const {recommended} = require('@eslint/js').configs;
const globals = require('globals');

const REPORT = path.join(__dirname, '../../analysis/report/page');
const LAB = path.join(__dirname, '../../lab/page');
const read = file => fs.readFileSync(file, 'utf8');

/** The lab does not use all of each script that it has from the report, so only its own count for `usedIn`. */
function lint(files, languageOptions, usedIn = '') {
  const texts = files.map(read);
  const places = texts.flatMap((text, i) => text.split('\n').map((_, line) => `${files[i]}:${line + 1}`));
  for (const {line, message, ruleId} of new Linter().verify(texts.join('\n'), [recommended, {languageOptions}])) {
    const isOfReportAlone = ['no-unused-vars', 'no-undef'].includes(ruleId) && !places[line - 1].startsWith(usedIn);
    if (isOfReportAlone) continue;
    console.error(`${places[line - 1]}: ${message}`);
    process.exitCode = 1;
  }
}

const scriptsIn = form => read(form).match(/(?<=\{\{)\w+\.js(?=\}\})/g)
  .map(name => [path.dirname(form), REPORT].map(folder => path.join(folder, name)).find(fs.existsSync));
const ofPage = {globals: {...globals.browser, Chart: 'readonly'}};
lint(scriptsIn(path.join(REPORT, 'page.html')), ofPage);
lint(scriptsIn(path.join(LAB, 'lab.js')), ofPage, LAB);
for (const name of fs.readdirSync(__dirname).filter(file => file.endsWith('.js')))
  lint([path.join(__dirname, name)], {sourceType: 'commonjs', globals: {...globals.node, ...ofPage.globals}});
