// The score through a game, in the style of the report's plots.

/**
 * White's expected score through a game. `show` takes it for each move, and the move to mark.
 * @param {function(number): void} onPick gets the index of the move that was clicked
 */
function scorePlot(onPick) {
  const canvas = html('canvas', {role: 'img', 'aria-label': 'Plot: White’s expected score after each move. The list of moves marks its falls.'});
  const {text, grid} = axisStyle();
  const chartOf = () => Chart.getChart(canvas) ?? new Chart(canvas, {
    type: 'line',
    data: {datasets: [{
      borderColor: seriesColour(0), borderWidth: 2, pointBackgroundColor: seriesColour(1), pointBorderWidth: 0,
      fill: {target: {value: 0.5}}, backgroundColor: () => `${themeColour('first')}30`,
    }]},
    options: {
      animation: false, maintainAspectRatio: false, interaction: {mode: 'index', intersect: false},
      onClick: (event, [nearest]) => nearest && onPick(nearest.index),
      scales: {x: {display: false}, y: {min: 0, max: 1, grid, ticks: {color: text, stepSize: 0.5, callback: share => `${100 * share}%`}}},
      plugins: {legend: {display: false}, tooltip: {displayColors: false, callbacks: {label: ({raw}) => `White expects ${percent(raw)}`}}},
    },
  });

  /** @param {{label: string, share: ?number}[]} moves */
  function show(moves, marked) {
    const chart = chartOf();
    chart.data.labels = moves.map(({label}) => label);
    Object.assign(chart.data.datasets[0], {data: moves.map(({share}) => share), pointRadius: moves.map((_, place) => place === marked ? 5 : 0)});
    chart.update();
  }

  return {root: html('div', {class: 'plot', style: 'height: 7.5rem'}, canvas), show};
}
