#include "engine/variant/option_help.hpp"

#include <array>

namespace fairylab {
namespace {

constexpr auto kEndsHelp = std::to_array<OptionHelp>({
    {"checkmateValue", "Result for a side that is mated"},
    {"stalemateValue", "Result for a side that is stalemated"},
    {"stalematePieceCount", "That result goes to the side with fewer pieces"},
    {"nMoveRule", "Moves without progress that draw, or 0 for no limit"},
    {"nMoveRuleTypes", "Pieces whose moves are progress"},
    {"nFoldRule", "Occurrences of a position that end the game, or 0 for no limit"},
    {"nFoldValue", "Result of that repetition for the side to move"},
    {"nFoldValueAbsolute", "That result is White's, whoever is to move"},
    {"perpetualCheckIllegal", "Perpetual check loses"},
    {"checkCounting", "Checks win; the starting position says how many, as in 3+3"},
    {"adjudicateFullBoard", "A full board draws"},
    {"materialCounting", "Who gets a game that would be drawn"},
});

constexpr auto kPawnsHelp = std::to_array<OptionHelp>({
    {"promotionPieceTypes", "What a pawn may become"},
    {"promotionRegion", "Squares of promotion"},
    {"mandatoryPawnPromotion", "A pawn must promote"},
    {"promotionLimit", "No promotion while a side has so many, as in q:1"},
    {"promotionPawnTypes", "Pieces that promote as a pawn does"},
    {"doubleStep", "Pawns have a double step, and pieces their first moves"},
    {"doubleStepRegion", "Squares from which they have them"},
    {"tripleStepRegion", "Squares from which a pawn has a triple step"},
    {"enPassantTypes", "Pieces that take en passant"},
    {"enPassantRegion", "Squares on which they may do so"},
    {"promotedPieceType", "Promotions as in shogi, such as p:g"},
    {"mandatoryPiecePromotion", "Such a promotion may not be declined"},
    {"piecePromotionOnCapture", "It comes by capturing"},
    {"pieceDemotion", "A promoted piece turns back in the same way"},
    {"immobilityIllegal", "No piece may stop where it could never move again"},
    {"soldierPromotionRank", "Rank from which a soldier steps sideways"},
});

constexpr auto kCastlingHelp = std::to_array<OptionHelp>({
    {"castling", "There is castling"},
    {"castlingKingsideFile", "File on which the king lands on the kingside"},
    {"castlingQueensideFile", "File on which the king lands on the queenside"},
    {"castlingRank", "Rank of castling"},
    {"castlingKingPiece", "Pieces that castle as the king"},
    {"castlingRookPieces", "Pieces that castle as the rook"},
    {"castlingKingFile", "File of the king that castles, if there are several"},
    {"castlingRookKingsideFile", "Outermost file of the kingside rook"},
    {"castlingRookQueensideFile", "Outermost file of the queenside rook"},
    {"oppositeCastling", "The second to castle must take the other wing"},
    {"castlingDroppedPiece", "A dropped king and rook may castle"},
    {"castlingWins", "Castlings that win, such as KQkq"},
    {"chess960", "The array is shuffled, as in Chess960"},
});

constexpr auto kMovesHelp = std::to_array<OptionHelp>({
    {"startFen", "Starting position, as a FEN"},
    {"mustCapture", "A side that can capture must"},
    {"checking", "A move may give check"},
    {"cylindrical", "The side edges are joined"},
    {"flyingGeneral", "The kings may not face each other"},
    {"pass", "A side may pass"},
    {"passOnStalemate", "A side with no move passes"},
    {"multimoves", "Moves in each turn from the first, as in 1 2 2"},
    {"progressiveMultimove", "Each turn has one move more than the last"},
    {"multimoveCheck", "Any move of a turn may check, which ends the turn"},
    {"gating", "The position marks the pieces that have not moved"},
    {"seirawanGating", "A piece from the hand may enter behind such a piece"},
});

constexpr auto kDropsHelp = std::to_array<OptionHelp>({
    {"pieceDrops", "Pieces in hand may be dropped"},
    {"capturesToHand", "Captured pieces go to the captor's hand"},
    {"dropRegion", "Squares on which to drop"},
    {"dropChecks", "A drop may give check"},
    {"dropLoop", "A captured piece stays promoted"},
    {"dropPromoted", "A piece may be dropped promoted"},
    {"firstRankPawnDrops", "A pawn may be dropped on the first rank"},
    {"promotionZonePawnDrops", "A pawn may be dropped on a square of promotion"},
    {"dropNoDoubled", "Pieces that are limited on each file"},
    {"dropNoDoubledCount", "How many of those a file may hold"},
    {"shogiPawnDropMateIllegal", "Mate by dropping a shogi pawn loses"},
    {"mustDrop", "A side that can drop must"},
    {"mustDropType", "Pieces for which that holds"},
    {"freeDrops", "Every piece is in endless supply"},
    {"dropOppositeColoredBishop", "A side's bishops must end up on both colours"},
    {"sittuyinRookDrop", "A rook is dropped on the first rank"},
    {"enclosingDrop", "What a drop must touch or enclose"},
    {"enclosingDropStart", "Squares that are filled first, enclosing nothing"},
});

constexpr auto kFlagsHelp = std::to_array<OptionHelp>({
    {"flagRegion", "Squares that win when they are reached"},
    {"flagPiece", "Pieces that win there"},
    {"flagPieceCount", "How many must be there"},
    {"flagPieceBlockedWin", "Fewer will do if the squares are full"},
    {"flagPieceSafe", "They must not be attacked"},
    {"flagMove", "The other side gets one more move"},
});

constexpr auto kExtinctionHelp = std::to_array<OptionHelp>({
    {"extinctionValue", "Result for a side that runs out of a piece"},
    {"extinctionPieceTypes", "Pieces for which that holds"},
    {"extinctionPieceCount", "How few of them count as none"},
    {"extinctionOpponentPieceCount", "How many the other side must still have"},
    {"extinctionClaim", "The side to move gets a turn to draw level"},
    {"extinctionPseudoRoyal", "The last of them is guarded as a king is"},
    {"dupleCheck", "All of them may not be left attacked at once"},
});

constexpr auto kCapturesHelp = std::to_array<OptionHelp>({
    {"blastOnCapture", "A capture explodes"},
    {"blastImmuneTypes", "Pieces that survive a blast"},
    {"rifleCapture", "The captor stays where it is"},
    {"mutuallyImmuneTypes", "Pieces that may not take their own kind"},
    {"petrifyOnCaptureTypes", "Pieces that turn into a wall when they capture"},
    {"petrifyBlastPieces", "The bystanders of a blast turn into walls"},
    {"flipEnclosedPieces", "Which enemies a move turns into friends"},
});

constexpr auto kWallsHelp = std::to_array<OptionHelp>({
    {"wallingRule", "Where a wall goes after each move"},
    {"wallingRegion", "Squares on which a wall may go"},
    {"wallOrMove", "A turn is a move or a wall, and not both"},
});

constexpr auto kConnectionHelp = std::to_array<OptionHelp>({
    {"connectN", "Pieces in a row that end the game"},
    {"collinearN", "Pieces anywhere on one line that end it"},
    {"connectNxN", "Side of a square of pieces that ends it"},
    {"connectRegion1", "Squares on which a chain that ends it begins"},
    {"connectRegion2", "Squares that the chain must reach"},
    {"connectPieceTypes", "Pieces that count"},
    {"connectHorizontal", "Ranks count"},
    {"connectVertical", "Files count"},
    {"connectDiagonal", "Diagonals count"},
    {"connectValue", "Result for the side that connects"},
});

constexpr auto kAsianHelp = std::to_array<OptionHelp>({
    {"chasingRule", "Xiangqi's rule against chasing"},
    {"diagonalLines", "Squares of janggi's palaces"},
    {"bikjangRule", "Facing kings must be parted at once"},
    {"moveRepetitionIllegal", "Moving one piece to and fro loses"},
    {"countingRule", "The count by which a weaker side draws"},
    {"makpongRule", "A king in check may move only to take the checker"},
    {"cambodianMoves", "An unmoved king or fers has a first leap"},
    {"sittuyinPromotion", "A pawn promotes as a turn of its own"},
    {"shatarMateRule", "Only some mates win, as in shatar"},
});

constexpr auto kNotesHelp = std::to_array<OptionHelp>({
    {"pieceNames", "Names of the pieces, such as g:General"},
    {"assumedRules", "Options that the game's source leaves open"},
    {"pieceValueMg", "Values for outside engines, in the middle game"},
    {"pieceValueEg", "Values for outside engines, in the ending"},
});

constexpr auto kTopics = std::to_array<OptionTopic>({
    {"The end of the game", kEndsHelp},
    {"Pawns and promotion", kPawnsHelp},
    {"Castling", kCastlingHelp},
    {"Moves and turns", kMovesHelp},
    {"Drops", kDropsHelp},
    {"Reaching a goal", kFlagsHelp},
    {"Extinction", kExtinctionHelp},
    {"What a capture does", kCapturesHelp},
    {"Walls", kWallsHelp},
    {"Connection", kConnectionHelp},
    {"Rules of Asian games", kAsianHelp},
    {"Notes", kNotesHelp},
});

}  // namespace

std::span<const OptionTopic> option_topics() {
    return kTopics;
}

}  // namespace fairylab
