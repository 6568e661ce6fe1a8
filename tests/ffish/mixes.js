// Small games that mix the rules of special_options.cpp in ways that no known game does.
const BOARD = "maxRank = 6\npromotionRegionWhite = *6\ndoubleStepRegionBlack = *5";
const COMMONER = "commoner = k\ncastlingKingPiece = k\nextinctionValue = loss\nextinctionPieceTypes = k";
const ROYALTIES = ["", COMMONER, `${COMMONER}\nextinctionPseudoRoyal = true`];

const RULES = [
    "blastOnCapture = true",
    "blastOnCapture = true\nblastImmuneTypes = n",
    "blastOnCapture = true\npetrifyBlastPieces = true",
    "mutuallyImmuneTypes = rp",
    "petrifyOnCaptureTypes = nr",
    "flipEnclosedPieces = reversi",
    "flipEnclosedPieces = ataxx",
    "wallingRule = arrow",
    "wallingRule = duck",
    "wallingRule = edge",
    "wallingRule = past",
    "wallingRule = static\nwallOrMove = true",
    "pass = true",
    "passOnStalemate = true",
    "mustCapture = true",
    "pieceDrops = true\ncapturesToHand = true",
    "pieceDrops = true\nmustDrop = true",
    "pieceDrops = true\nenclosingDrop = snort",
    "pieceDrops = true\nenclosingDrop = ataxx",
    "gating = true\nseirawanGating = true",
    "connectN = 4\nconnectHorizontal = false",
    "collinearN = 4\nconnectHorizontal = false\nconnectValue = loss",
    "materialCounting = unweighted\nnMoveRule = 5",
    "castlingWins = Kq",
    "makpongRule = true",
    "bikjangRule = true",
    "shatarMateRule = true",
    "checkCounting = true",
    "promotionPieceTypes = kn",
    "promotionPieceTypes = pq",
    "promotedPieceType = n:b b:r\npieceDemotion = true\npromotionPieceTypes = -\nmandatoryPawnPromotion = false",
];

/** Returns a function from a name to the text of a section. */
exports.randomMix = (random) => {
    const rules = Array.from({length: 1 + random(3)}, () => RULES[random(RULES.length)]);
    const text = [BOARD, ROYALTIES[random(ROYALTIES.length)], ...rules].filter(Boolean).join("\n");
    const hands = /pieceDrops|seirawan/.test(text) ? "[NBnb]" : "";
    const fen = `rn2k2r/pp2pp1p/8/8/PP2PP1P/RN2K2R${hands} w KQkq - ${/checkCounting/.test(text) ? "3+3 " : ""}0 1`;
    return (name) => `[${name}:chess]\n${text}\nstartFen = ${fen}\n`;
};
