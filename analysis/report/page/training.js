// How the engine grew stronger in timed training.

function trainingSection({training}) {
  if (!training?.minutes) return null;
  const {rounds} = training;
  const elo = signed(decimal(0));
  const minutes = round => String(Number(round.minutes.toFixed(2)));
  return [
    intervalPlot({title: 'Rating points gained', labels: rounds.map(minutes), labelsTitle: 'Minutes of training', format: elo,
      series: [{name: 'Rating points gained', estimates: rounds.map(round => round.elo)}], sideways: rounds.length > 12, joined: true, line: 0}),
    table('Rounds of training', ['Minutes', 'Games', 'Size of the network', 'New engine', 'Rating points gained'], rounds.map(round =>
      [minutes(round), count(round.games), round.units || 'none', round.accepted ? 'adopted' : 'set aside', figure(round.elo, elo)])),
    aside('Each step is measured in fresh games against the weights before it, at equal cost. ',
      'Their sum overstates the gain against other engines.'),
  ];
}
