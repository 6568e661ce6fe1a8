// The endings that random games seldom reach. FAIRYLAB_GAMES sets the amount of play, as in games.test.js.
const assert = require("node:assert/strict");
const test = require("node:test");
const {compare, legalMoves, reverse, verdictOn} = require("./compare");
const {loadFfish, seeded} = require("./helpers");

const loading = loadFfish();
const games = Number(process.env.FAIRYLAB_GAMES ?? 3);

const pick = (random, choices) => choices[random(choices.length)];
const squaresOf = (move) => move.match(/[a-l]\d+/g);
const withOtherSide = (fen) => fen.replace(/ [wb] /, (side) => side === " w " ? " b " : " w ");

/** Takes a piece two times in three, so that the board soon opens. */
function greedyMove(board, random) {
    const legal = legalMoves(board);
    const captures = legal.filter((move) => board.isCapture(move));
    return pick(random, captures.length > 0 && random(3) > 0 ? captures : legal);
}

/** Calls `visit` with the FENs of some games in which much is taken. */
function forThinningPositions(ffish, variant, count, random, visit) {
    const board = new ffish.Board(variant);
    for (let game = 0; game < count; ++game, board.reset()) {
        for (let ply = 0; ply < 70 && !board.isGameOver(true); ++ply) {
            if (ply >= 10) visit(board.fen());
            board.push(greedyMove(board, random));
        }
    }
    board.delete();
}

const quietMoves = (board) => legalMoves(board).filter((move) => !board.isCapture(move));

/** The verdicts just before and after the board's last move. */
function lastVerdicts(board, fen) {
    const last = verdictOn(board, fen);
    board.pop();
    return [verdictOn(board, fen), last];
}

/** Both sides go to and fro, and now and then step aside, until the game ends. */
function shuffle(board, fen, random) {
    board.setFen(fen);
    const moves = [];
    while (moves.length < 24 && board.result(true) === "*") {
        const back = reverse(moves.at(-2));
        const quiet = quietMoves(board);
        // ffish takes the unknown move before a FEN for one to a1.
        const move = quiet.includes(back) && random(12) > 0 ? back : pick(random, quiet.filter((one) => !/^a1\D/.test(one)));
        if (!move) break;
        moves.push(move);
        board.push(move);
    }
    return moves.length < 8 ? [] : lastVerdicts(board, fen);
}

function shuffles(ffish, variant) {
    const random = seeded(1);
    const board = new ffish.Board(variant);
    const verdicts = [];
    forThinningPositions(ffish, variant, games, random, (fen) => verdicts.push(...shuffle(board, fen, random)));
    board.delete();
    return verdicts;
}

/** The pairs of moves in which a piece is attacked and flees, to be attacked again when the first is undone. */
function pursuitsFrom(board, spare, fen) {
    const attacked = () => {
        spare.setFen(withOtherSide(board.fen()));
        return board.isCheck() ? [] : legalMoves(spare).map((move) => squaresOf(move)[1]);
    };
    const pursuits = [];
    board.setFen(fen);
    // What is attacked anyway is seldom chased.
    const exposed = legalMoves(board).filter((move) => board.isCapture(move)).map((move) => squaresOf(move)[1]);
    for (const attack of quietMoves(board)) {
        board.push(attack);
        const targets = attacked().filter((square) => !exposed.includes(square));
        for (const flight of legalMoves(board).filter((move) => targets.includes(squaresOf(move)[0]) && !board.isCapture(move))) {
            board.push(flight);
            if (legalMoves(board).includes(reverse(attack))) {
                board.push(reverse(attack));
                if (attacked().includes(squaresOf(flight)[1]) && legalMoves(board).includes(reverse(flight)))
                    pursuits.push([attack, flight]);
                board.pop();
            }
            board.pop();
        }
        board.pop();
    }
    return pursuits;
}

/** Plays pursuits up to the third repetition. Whether each is a chase depends on guards, pins and ranks. */
function pursuits(ffish, variant) {
    const random = seeded(3);
    const [board, spare] = [new ffish.Board(variant), new ffish.Board(variant)];
    const verdicts = [];
    forThinningPositions(ffish, variant, 6 * games, random, (fen) => {
        for (const moves of random(3) === 0 ? pursuitsFrom(board, spare, fen) : []) {
            const round = [...moves, ...moves.map(reverse)];
            board.setFen(fen);
            board.pushMoves([...round, ...round, ...round.slice(0, random(3))].join(" "));
            verdicts.push(verdictOn(board, fen));
        }
    });
    [board, spare].forEach((one) => one.delete());
    return verdicts;
}

/** The pieces on random squares of the middle ranks, with the kings anywhere, and White to move. */
function scattered(pieces, random) {
    const cells = Array(64).fill("1");
    for (const piece of pieces) {
        let cell;
        do cell = /p/i.test(piece) ? 24 + random(16) : random(64); while (cells[cell] !== "1");
        cells[cell] = piece;
    }
    return `${cells.join("").match(/.{8}/g).join("/").replace(/1+/g, (run) => run.length)} w - - 0 1`;
}

/** Plays from sparse positions. Beside the game's own positions, it takes each that a move could end it in. */
function sparseGames(ffish, variant, fenOf, plies) {
    const random = seeded(2);
    const board = new ffish.Board(variant);
    const verdicts = [];
    for (let game = 0; game < 8 * games; ++game) {
        const fen = fenOf(game, random);
        board.setFen(withOtherSide(fen));
        if (board.isCheck()) continue;
        board.setFen(fen);
        for (let ply = 0; ply < plies && board.result(true) === "*"; ++ply) {
            for (const move of ply < 30 ? legalMoves(board) : []) {
                board.push(move);
                if (board.isGameOver(true)) verdicts.push(verdictOn(board, fen));
                board.pop();
            }
            board.push(game % 2 === 0 ? greedyMove(board, random) : pick(random, legalMoves(board)));
            verdicts.push(verdictOn(board, fen));
        }
    }
    board.delete();
    return verdicts;
}

/** `fewest` says how often each ending must have come up. */
function agreeOn(variant, fewest, verdictsOf) {
    test(`${Object.keys(fewest).join(", ")} in ${variant}`, async (context) => {
        const verdicts = verdictsOf((await loading).ffish, variant);
        const endings = compare(variant, verdicts, []);
        context.diagnostic(`${verdicts.length} positions: ${JSON.stringify(endings)}`);
        for (const [ending, count] of Object.entries(fewest)) assert.ok(endings[ending] >= count, `too few by ${ending}`);
    });
}

const from = (armies, plies) => (ffish, variant) =>
    sparseGames(ffish, variant, (game, random) => scattered(armies.split(" ").at(game % armies.split(" ").length), random), plies);

agreeOn("xiangqi", {"perpetual-chase": 30, "repetition": 30}, pursuits);
agreeOn("xiangqi", {repetition: 100}, shuffles);
agreeOn("janggimodern", {"move-repetition": 50}, shuffles);
agreeOn("janggi", {"facing-kings": 10, "passes": 10}, (ffish, variant) =>
    sparseGames(ffish, variant, () => "3ak4/9/1c7/8p/9/9/6P2/7N1/3K5/1C7 w - - 0 1", 30));
for (const variant of ["makruk", "cambodian"])
    agreeOn(variant, {counting: 5}, from("KRRkm KRSPk KSSMkp KNNMkn KRkr KSMPkp KNMMks", 160));
agreeOn("asean", {counting: 3}, from("KRRkq KRBPk KBQkp KNQQkn", 160));
agreeOn("sittuyin", {counting: 1, stalemate: 3}, from("KRRSFkp KRRNNSSkp KRSkf", 60));
agreeOn("shatar", {"forbidden-mate": 5, "checkmate": 5}, from("KJRNNBBkp KRRBBNPkpp KBBBBNNJkp", 30));
