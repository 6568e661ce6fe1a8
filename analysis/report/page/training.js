// How the engine grew stronger in timed training.

function trainingSection({training}) {
  if (!training?.minutes) return null;
  const {rounds} = training;
  const elo = signed(decimal(0));
  const minutes = round => String(Number(round.minutes.toFixed(2)));
  // A match that was won outright has no upper bound.
  const bounded = ({elo: gain}) => Number.isFinite(gain?.low) && Number.isFinite(gain.high) ? gain : null;
  return [
    intervalPlot({title: 'Elo gained', labels: rounds.map(minutes), labelsTitle: 'Minutes of training', format: elo,
      series: [{name: 'Elo gained', estimates: rounds.map(bounded)}], sideways: rounds.length > 12, joined: true, line: 0}),
    table('Rounds of training', ['Minutes', 'Games', 'Network units', 'Gate', 'Elo gained'], rounds.map(round =>
      [minutes(round), count(round.games), round.units || 'none', round.accepted ? 'passed' : 'failed', figure(bounded(round), elo)])),
    aside('Each step is measured in fresh games against the weights before it, at equal cost. ',
      'Their sum overstates the gain against other engines.'),
  ];
}
