// What beats a bare king, the longest wins, and the material that was left in drawn games.

/** Only all is 100%, and only none is 0%. */
function exactShare(share) {
  if (share > 0 && share < 0.001) return 'under 0.1%';
  if (share < 1 && share > 0.999) return 'over 99.9%';
  return share > 0.01 && share < 0.99 || share === 1 ? `${decimal(0)(100 * share)}%` : percent(share);
}

const movesText = moves => moves === 0 ? 'at once' : `${moves} move${moves === 1 ? '' : 's'}`;

function endingsTable(endings) {
  const namesSides = endings.some(({winners}) => winners.some(({side}) => side === 'black'));
  const limitText = ({move_limit: limit}) =>
    limit?.share_spoilt ? `spoils ${exactShare(limit.share_spoilt)}; ${limit.enough} moves would do` : '';
  const hasLimitColumn = endings.some(limitText);
  return table('Solved endings', ['Pieces', 'Wins', 'Longest', 'By', ...hasLimitColumn ? ['Move limit'] : []],
    endings.flatMap(ending => (ending.winners.length > 0 ? ending.winners : [null]).map(winner => [
      ending.pieces,
      ...winner ? [`${namesSides ? `${capitalised(winner.side)}, ` : ''}${exactShare(winner.share)}`,
        movesText(winner.longest.moves), winner.how] : ['never', '', ''],
      ...hasLimitColumn ? [limitText(ending)] : []])));
}

function drawnGames({games, material}) {
  const listed = material.reduce((sum, entry) => sum + entry.games, 0);
  return [
    html('h3', {}, 'What was left in the drawn games'),
    table('Material in drawn games', ['Pieces', 'Games'], material.map(({pieces, finding}) => [pieces, finding])),
    aside('In a dead draw, neither side had a forced win while those men were on the board. ',
      listed < games && `The other ${count(games - listed)} of the ${count(games)} draws had rarer material.`),
  ];
}

function endingsSection({game, endings: survey}) {
  if (!survey || survey.endings.length === 0) return null;
  const options = (game.longest_wins ?? []).map(record => [record.name, record]);
  return [
    html('p', {}, survey.summary),
    aside('These are proofs, and not estimates. Wins are shares of all legal positions in which that side is to move. ',
      survey.notes.join(' '), survey.unsolved.length > 0 && ` Too large for this job: ${survey.unsolved.join(', ')}.`),
    endingsTable(survey.endings),
    options.length > 0 && [html('h3', {}, 'The longest wins'),
      withPickers('endings', {record: {label: 'Ending', options}}, ({record}) => viewer(game, record, 'Longest win'))],
    survey.drawn_games?.games > 0 && drawnGames(survey.drawn_games),
  ];
}
