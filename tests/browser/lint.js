// The page's scripts share one module, so they are linted as page.html joins them.
const fs = require('node:fs');
const path = require('node:path');
const {Linter} = require('eslint');
const {recommended} = require('@eslint/js').configs;
const globals = require('globals');

const PAGE = path.join(__dirname, '../../analysis/report/page');
const read = file => fs.readFileSync(file, 'utf8');

function lint(files, languageOptions) {
  const texts = files.map(read);
  const places = texts.flatMap((text, i) => text.split('\n').map((_, line) => `${files[i]}:${line + 1}`));
  for (const {line, message} of new Linter().verify(texts.join('\n'), [recommended, {languageOptions}])) {
    console.error(`${places[line - 1]}: ${message}`);
    process.exitCode = 1;
  }
}

const scripts = read(path.join(PAGE, 'page.html')).match(/(?<=\{\{)\w+\.js(?=\}\})/g);
lint(scripts.map(name => path.join(PAGE, name)), {globals: {...globals.browser, Chart: 'readonly'}});
for (const name of ['lint.js', 'report.test.js']) {
  lint([path.join(__dirname, name)],
    {sourceType: 'commonjs', globals: {...globals.node, ...globals.browser, Chart: 'readonly'}});
}
