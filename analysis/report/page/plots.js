// Chart.js scatter plots in which each point has its interval.

/**
 * @typedef {{name: string, estimates: ?Estimate[], clear?: boolean[]}} Series
 * It has an estimate for each of the plot's labels. One that is not `clear` is drawn hollow.
 */

const themeColour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const seriesColour = place => () => themeColour(['first', 'second', 'third', 'fourth'][place % 4]);
const axisStyle = () => ({text: () => themeColour('aside'), grid: {color: () => themeColour('line'), drawBorder: false}});

function strokeLine(context, ...corners) {
  context.beginPath();
  for (const [x, y] of corners) context.lineTo(x, y);
  context.stroke();
}

/** Draws the line of no difference, and the error bars. */
function intervalsPlugin({sideways, line}) {
  return {
    id: 'intervals',
    beforeDatasetsDraw(chart) {
      const {ctx: context, chartArea: area} = chart;
      const pixel = value => chart.scales[sideways ? 'x' : 'y'].getPixelForValue(value);
      const at = (along, across) => sideways ? [along, across] : [across, along];
      const [start, end] = sideways ? [area.top, area.bottom] : [area.left, area.right];
      context.save();
      context.strokeStyle = themeColour('aside');
      if (line !== undefined) strokeLine(context, at(pixel(line), start), at(pixel(line), end));
      context.lineWidth = 2;
      for (const {index, data: dots} of chart.getSortedVisibleDatasetMetas()) {
        context.strokeStyle = seriesColour(index)();
        chart.data.datasets[index].data.forEach(({low, high}, place) => {
          const across = dots[place][sideways ? 'y' : 'x'];
          strokeLine(context, at(pixel(low), across), at(pixel(high), across));
          for (const cap of [low, high]) strokeLine(context, at(pixel(cap), across - 4), at(pixel(cap), across + 4));
        });
      }
      context.restore();
    },
  };
}

function shortened(text, fits) {
  let kept = Math.min(text.length, 200);
  const withKept = () => kept === text.length ? text : `${text.slice(0, kept / 3)}…${text.slice(text.length - 2 * kept / 3)}`;
  while (kept > 3 && !fits(withKept())) kept -= 1;
  return withKept();
}

/** Writes each row's label above it, where even a phone has room for a long one. */
function labelsAbovePlugin(labels) {
  return {
    id: 'labelsAbove',
    afterDatasetsDraw({ctx: context, chartArea: area, scales}) {
      context.save();
      context.font = `13px ${Chart.defaults.font.family}`;
      context.fillStyle = themeColour('text');
      context.strokeStyle = themeColour('card');
      context.lineWidth = 4;
      context.lineJoin = 'round';
      labels.forEach((label, row) => {
        const text = shortened(label, tried => context.measureText(tried).width < area.width - 8);
        const place = [area.left + 4, scales.y.getPixelForValue(row) - 10];
        context.strokeText(text, ...place);
        context.fillText(text, ...place);
      });
      context.restore();
    },
  };
}

function datasetOf({name, estimates, clear}, place, all, {sideways, joined}) {
  const shift = (place - (all.length - 1) / 2) * (sideways ? 0.26 : 0.1);
  const data = estimates.flatMap((estimate, row) => estimate ?
    {...estimate, row, [sideways ? 'x' : 'y']: estimate.value, [sideways ? 'y' : 'x']: row + shift} : []);
  return {
    label: name, data, showLine: joined, borderWidth: 1.5, pointBorderWidth: 2, pointRadius: 4, pointHitRadius: 10,
    pointStyle: ['circle', 'rectRot', 'triangle', 'rect'][place % 4],
    borderColor: seriesColour(place),
    backgroundColor: ({raw}) => clear?.[raw?.row] === false ? themeColour('card') : seriesColour(place)(),
  };
}

/**
 * @param {{title: string, labels: string[], series: Series[], format: function(number): string,
 *          labelsTitle?: string, sideways?: boolean, labelsAbove?: boolean, joined?: boolean,
 *          line?: number, reach?: number[]}} plot `reach` has values that the axis must include
 */
function intervalPlot(plot) {
  const {title, labels, series, format, labelsTitle, sideways, labelsAbove, line, reach = []} = plot;
  const datasets = series.map((one, place) => datasetOf(one, place, series, plot));
  const ends = [...datasets.flatMap(({data}) => data.flatMap(({low, high}) => [low, high])), ...reach, line ?? []].flat();
  const {text, grid} = axisStyle();
  const measured = {
    suggestedMin: Math.min(...ends), suggestedMax: Math.max(...ends), grid,
    title: {display: true, text: title, color: text},
    ticks: {color: text, maxTicksLimit: 8, maxRotation: 0, callback: value => format(value).replace(/\.0+(?!\d)/, '')},
  };
  const named = {
    min: labelsAbove ? -0.75 : -0.5, max: labels.length - 0.5, reverse: sideways, display: !labelsAbove,
    grid: {...grid, display: sideways},
    title: {display: Boolean(labelsTitle), text: labelsTitle, color: text},
    afterBuildTicks: axis => { axis.ticks = labels.map((_, value) => ({value})); },
    ticks: {color: () => themeColour('text'), autoSkip: false, callback: row => shortened(labels[row], tried => tried.length <= 20)},
  };
  const canvas = html('canvas', {role: 'img', 'aria-label': `Plot: ${title}. The table below has its figures.`});
  const height = sideways ? 80 + labels.length * (labelsAbove ? 42 : 14 + 12 * series.length) : 290;
  const frame = html('div', {class: 'plot', style: `height: ${height}px`}, canvas);
  // Chart.js measures the frame, so that must be in the page first.
  queueMicrotask(() => frame.isConnected && new Chart(canvas, {
    type: 'scatter',
    data: {datasets},
    plugins: [intervalsPlugin({...plot}), ...labelsAbove ? [labelsAbovePlugin(labels)] : []],
    options: {
      animation: false, maintainAspectRatio: false,
      scales: sideways ? {x: measured, y: named} : {x: named, y: measured},
      plugins: {
        legend: {display: series.length > 1, labels: {color: themeColour('text'), usePointStyle: true, boxHeight: 7}},
        tooltip: {callbacks: {
          title: ([{raw}]) => labels[raw.row],
          label: ({raw, dataset}) => `${dataset.label}: ${figure(raw, format).textContent}`,
        }},
      },
    },
  }));
  return html('div', {class: 'card'}, frame);
}

function recolourPlots() {
  for (const chart of Object.values(Chart.instances)) {
    chart.options.plugins.legend.labels.color = themeColour('text');
    chart.update();
  }
}
