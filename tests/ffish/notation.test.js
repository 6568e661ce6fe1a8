// The SAN of the games with the rules of special_options.cpp. books.test.js has that of the others.
const assert = require("node:assert/strict");
const test = require("node:test");
const {benchFile, fairylab, loadFfish, read} = require("./helpers");

const GAMES = "atomic petrified duck amazons isolation seirawan shouse placement cambodian sittuyin shatar janggi " +
    "ataxx flipello omicron bench-blast bench-stones bench-race bench-slide";

/** Where a wall is a choice, ffish writes one on a1 after a move that has none. */
const withoutNoWall = (san, move) => /^(\w\d)(?!\1)\w\d,/.test(move) ? san.replace(",a1", "") : san;

test("moves are written as ffish writes them", async (context) => {
    const {ffish} = await loadFfish();
    let count = 0;
    for (const variant of GAMES.split(" ")) {
        const log = `${variant}.jsonl`;
        fairylab("selfplay", variant, "--games", "2", "--nodes", "10", "-o", log, "--variants", benchFile);
        fairylab("export", log, "-o", `${variant}.pgn`);
        const ours = read(`${variant}.pgn`).replace(/^\[.*$|\{[^}]*\}|\d+\.+|(1-0|0-1|1\/2-1\/2)$/gm, "").trim().split(/\s+/);
        const games = read(log).trim().split("\n").map((line) => JSON.parse(line)).filter(({type}) => type === "game");
        const theirs = games.flatMap(({positions}) => positions).filter(({move}) => move).map(({fen, move}) => {
            const board = new ffish.Board(variant, fen);
            const san = board.sanMove(move);
            board.delete();
            // We write a piece by its letter in the FEN, and read these too.
            if (variant === "janggi") return san.replace(/^H/, "N").replace(/^E/, "B");
            return variant === "bench-stones" ? withoutNoWall(san, move) : san;
        });
        assert.deepEqual(ours, theirs, variant);
        count += ours.length;
    }
    context.diagnostic(`${count} moves`);
});
