// The sections about changes to a game: its repairs side by side, and new pieces.

const lettered = repairs => repairs.map((repair, place) => ({...repair, label: String.fromCharCode(65 + place)}));

/** `actions` end the card. */
function repairCard(repair, game, actions) {
  const changed = game?.pieces.filter(({letter}) => repair.changed_pieces.includes(letter)) ?? [];
  const status = repair.confirmed ? 'confirmed' : 'not confirmed';
  return html('article', {class: repair.recommended && repair.confirmed ? 'card repair recommended' : 'card repair'},
    html('h3', {}, `${repair.label}: ${repair.recommended && repair.confirmed ? 'recommended' : status}`),
    html('p', {}, `${capitalised(repair.change)}.`),
    game && html('div', {}, drawBoard(game, game.board, {marked: repair.changed_squares})),
    html('div', {class: 'tiles'}, changed.map(piece => pieceTile(game, piece, `${capitalised(piece.moves)}. `, noteSentences(piece)))),
    html('p', {}, repair.objection && `It is rejected, as ${repair.objection}. `, repair.effects),
    html('details', {}, html('summary', {}, 'The definition'), copyable(repair.definition ?? repair.ini)),
    html('p', {}, actions));
}

function repairSection({race, game}) {
  if (!race) return null;
  const [before, after] = race.confirmation.variants.filter(({nodes}) => nodes === race.nodes);
  // Results of release 0.1 have only a winner.
  const repairs = lettered(race.repairs ?? [{change: race.winner, confirmed: race.confirmed, ini: race.ini, balance: after}]);
  const share = (candidate, field) => candidate.race ? `${decimal(0)(100 * candidate.race[field])}%` : '';
  return [
    html('p', {}, `${race.confirmed ? 'Confirmed' : 'Not confirmed'}: ${race.winner}. `,
      repairs.length > 1 && 'The smallest change comes first. ', race.repairs && 'The marked squares are those that a change affects.'),
    html('div', {class: 'repairs'}, repairs.map((repair, place) => repairCard(repair, game.repairs?.[place],
      repair.definition && saveLink(`repair-${repair.label}.ini`, repair.definition, 'Save the definition')))),
    aside(`These games were played afresh after the race, at ${count(race.nodes)} nodes a move.`),
    table('Confirmation', ['Measure', 'As it is', ...repairs.map(({label}) => label)],
      balanceRows([before, ...repairs.map(({balance}) => balance)])),
    html('details', {}, html('summary', {}, `All ${count(race.candidates.length)} candidates`),
      aside('Best first. These figures chose the winner and flatter it, so they are no findings.'),
      table('The race', ['Change', 'Games', 'White’s score', 'Draws', 'Why it is out'], race.candidates.map(candidate =>
        [capitalised(candidate.change), count(candidate.games), share(candidate, 'white_score'), share(candidate, 'draw_rate'),
          capitalised(candidate.rejected ?? candidate.error ?? '')]))),
  ];
}

function inventionsSection({inventions, game}) {
  if (!inventions || !game.inventions) return null;
  const pieces = inventions.pieces.map(({letter}) => game.inventions.pieces.find(piece => piece.letter === letter));
  const tile = ({points: worth, moves, can_mate: canMate}, place) => pieceTile(game.inventions, pieces[place],
    'Points: ', figure(worth, decimal(1)), `. ${capitalised(moves)}. `,
    canMate !== null && `It ${canMate ? 'beats' : 'does not beat'} a bare king alone.`);
  return [
    html('div', {class: 'tiles'}, inventions.pieces.map(tile)),
    legendOf({pieces}),
    aside('To use a piece, add its line to a definition, and its letter to the array.'),
    copyable(inventions.pieces.map(({ini}) => `${ini}\n`).join('')),
  ];
}
