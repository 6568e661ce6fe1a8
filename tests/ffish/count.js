// Prints rows of reference counts, by ffish alone: node count.js VARIANT...
const {loadFfish, seeded} = require("./helpers");

const PLIES = [0, 1, 2, 4, 6, 9, 12, 16, 20, 25, 30, 40];

// Only games with a wall after each move have more.
const MOST_MOVES_FOR_DEPTH_3 = 100;

function perft(board, depth) {
    if (depth === 1) return board.numberLegalMoves();
    let count = 0;
    for (const move of board.legalMoves().split(" ").filter(Boolean)) {
        board.push(move);
        count += perft(board, depth - 1);
        board.pop();
    }
    return count;
}

/** Where a random game stands after that many plies, or just before its end. */
function randomPosition(ffish, variant, plies) {
    const random = seeded(plies);
    const board = new ffish.Board(variant);
    let fen = board.fen();
    for (let ply = 0; ply < plies; ++ply) {
        const legal = board.legalMoves().split(" ").sort();
        board.push(legal[random(legal.length)]);
        if (board.numberLegalMoves() === 0) break;
        fen = board.fen();
    }
    board.delete();
    return fen;
}

loadFfish().then(({ffish}) => {
    for (const variant of process.argv.slice(2)) {
        for (const fen of new Set(PLIES.map((plies) => randomPosition(ffish, variant, plies)))) {
            const board = new ffish.Board(variant, fen);
            const depths = board.numberLegalMoves() > MOST_MOVES_FOR_DEPTH_3 ? [1, 2] : [1, 2, 3];
            console.log([variant, fen, depths.map((depth) => perft(board, depth)).join(" ")].join("\t"));
            board.delete();
        }
    }
});
