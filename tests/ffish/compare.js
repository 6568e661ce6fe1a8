const assert = require("node:assert/strict");
const {uci, seeded} = require("./helpers");

const MOST_PLIES = 160;

/**
 * All but the en passant squares, which ffish also writes where the capture is illegal, and the move clocks, which
 * it misreads in a FEN that lacks a field. It orders a hand otherwise.
 */
function comparable(fen) {
    const sorted = (letters) => [...letters].sort().join("");
    const [board, side, rights, limit, count] = fen.split(" ");
    const pieces = board.replace(/\[(.*)\]/, (_, hand) => sorted(hand));
    const counters = /^\d/.test(limit) ? [limit, count] : count.includes("+") ? [count] : [];
    return [pieces, side, sorted(rights), ...counters].join(" ");
}

const legalMoves = (board) => board.legalMoves().split(" ").filter(Boolean).sort();

/** The move that goes back, if it is a plain one. */
const reverse = (move) => move?.replace(/^([a-l]\d+)([a-l]\d+)$/, "$2$1");

/** What ffish says of its position. `start` is the FEN from which its moves were played, or else the array. */
const verdictOn = (board, start) => ({
    start: start ? `fen ${start}` : "startpos",
    moves: board.moveStack(),
    legal: legalMoves(board),
    fen: board.fen(),
    result: board.result(true),
    isDead: board.isInsufficientMaterial(),
});

/** Every other game takes moves back now and then, or none would end by repetition. */
function randomGame(ffish, variant, seed) {
    const random = seeded(seed);
    const board = new ffish.Board(variant);
    const moves = [];
    const positions = [];
    for (;;) {
        positions.push(verdictOn(board));
        const {legal, result} = positions.at(-1);
        if (result !== "*" || moves.length === MOST_PLIES) break;
        const back = reverse(moves.at(-2));
        const shuffles = seed % 2 === 1 && moves.length > 40 && legal.includes(back) && random(10) > 0;
        moves.push(shuffles ? back : legal[random(legal.length)]);
        board.push(moves.at(-1));
    }
    board.delete();
    return positions;
}

/** Asks fairylab about the positions of some verdicts, and counts its endings by name. */
function compare(variant, positions, flags) {
    const commands = positions.map(({start, moves}) => `position ${start} moves ${moves}\nd\ngo perft 1\n`).join("");
    const answers = uci([variant, ...flags], commands).split(/Nodes searched: \d+/);
    const endings = {};
    positions.forEach((theirs, i) => {
        const place = `${variant}: ${theirs.fen} after ${theirs.start} moves ${theirs.moves}`;
        assert.doesNotMatch(answers[i], /error/, place);
        assert.equal(comparable(answers[i].match(/Fen: (.*)/)[1]), comparable(theirs.fen), place);
        assert.deepEqual([...answers[i].matchAll(/^(\S+): 1$/gm)].map((match) => match[1]).sort(), theirs.legal, place);
        // Each has its own idea of too little material; ours is a proof, and has its own tests.
        if (theirs.isDead || answers[i].includes("insufficient-material")) return;
        const [, result = "*", ending] = answers[i].match(/Result: (\S+).*?([a-z-]+)\)?$/m) ?? [];
        assert.equal(result, theirs.result, place);
        if (ending) endings[ending] = (endings[ending] ?? 0) + 1;
    });
    return endings;
}

Object.assign(exports, {compare, legalMoves, reverse, verdictOn});

/** Plays seeded random games in ffish, and asks fairylab about every position of them. */
exports.compareGames = (context, ffish, variants, gamesOf, flags) => {
    const disagreements = [];
    let positions = 0;
    let finished = 0;
    for (const variant of variants) {
        const played = Array.from({length: gamesOf(variant)}, (_, seed) => randomGame(ffish, variant, seed));
        positions += played.flat().length;
        finished += played.filter((game) => game.at(-1).result !== "*").length;
        try {
            compare(variant, played.flat(), flags);
        } catch (error) {
            const differ = (some, others) => [some].flat().filter((one) => ![others].flat().includes(one));
            disagreements.push(`ours ${differ(error.actual, error.expected)}, theirs ${differ(error.expected, error.actual)} in ${error.message}`);
        }
    }
    context.diagnostic(`${variants.length} variants, ${positions} positions, ${finished} finished games`);
    assert.equal(disagreements.length, 0, disagreements.join("\n"));
};
