const assert = require("node:assert/strict");
const test = require("node:test");
const {fairylab, read, loadFfish} = require("./helpers");

const loaded = loadFfish();

function playSan(board, san) {
    assert.ok(board.legalMovesSan().split(" ").includes(san), `${san} in ${board.fen()}`);
    board.pushSan(san);
}

/** Plays every move of every variation, and returns how many there were. */
function replayPgn(ffish, variant, text) {
    assert.equal(ffish.readGamePGN(text).headers("Variant"), variant);
    const board = new ffish.Board(variant, text.match(/\[FEN "(.*)"\]/)[1]);
    const interrupted = [];
    let moves = 0;
    for (const word of text.replace(/^\[.*$|\{[^}]*\}|\d+\.+|\*/gm, "").match(/[()]|[^\s()]+/g)) {
        const line = board.moveStack().split(" ").filter(Boolean);
        if (word === "(") {
            interrupted.push(line);
            board.pop();
        } else if (word === ")") {
            line.forEach(() => board.pop());
            board.pushMoves(interrupted.pop().join(" "));
        } else {
            playSan(board, word);
            ++moves;
        }
    }
    return moves;
}

/** Each line must be a position that its comment's moves lead to. Returns how many there were. */
function replayEpd(ffish, variant, text) {
    const lines = text.trim().split("\n");
    for (const line of lines) {
        const [, position, clock, number] = line.match(/^(.*) hmvc (\d+); fmvn (\d+);/);
        const fen = `${position} ${clock} ${number}`;
        assert.equal(ffish.validateFen(fen, variant), 1, fen);
        const board = new ffish.Board(variant);
        for (const san of line.match(/c0 "(.*)"/)[1].split(" ")) {
            if (!/^(\d+\.|start)/.test(san)) playSan(board, san);
        }
        assert.equal(board.fen(), fen);
        for (const [, best] of line.matchAll(/ bm (\S+);/g)) playSan(board, best);
        board.delete();
    }
    return lines.length;
}

for (const variant of ["perfect-chess", "classic-average"]) {
    test(`ffish accepts the book and suite of ${variant}`, async () => {
        const {ffish} = await loaded;
        fairylab("book", "build", variant, "--positions", "400", "--nodes", "300", "-o", `${variant}.json`);
        for (const name of ["book.pgn", "book.epd"]) fairylab("book", "export", `${variant}.json`, "-o", name);
        assert.ok(replayPgn(ffish, variant, read("book.pgn")) >= 400);
        assert.equal(replayEpd(ffish, variant, read("book.epd")), 400);
        fairylab("book", "suite", variant, "--positions", "30", "--plies", "30", "--nodes", "300", "-o", "suite.epd");
        assert.equal(replayEpd(ffish, variant, read("suite.epd")), 30);
    });
}
