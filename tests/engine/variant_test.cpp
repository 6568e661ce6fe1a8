#include <set>

#include "engine/variant/definition.hpp"
#include "helpers.hpp"

namespace fairylab::test {
namespace {

std::string reached_from_d4(std::string_view betza) {
    const Rules rules;
    std::set<std::string> squares;
    for (const Step step : parse_betza(betza).quiet) {
        for (const Coord to : rules.path({3, 3}, step, Color::White)) squares.insert(to.name());
    }
    return join(squares, " ");
}

std::string refusal_of_child(const std::string& lines) {
    return refusal_of([&] { variant_from_text("[x:chess]\n" + lines, "my.ini"); });
}

}  // namespace

TEST(Betza, DirectionsMeanWhatTheyDoInVariantsIni) {
    EXPECT_EQ(reached_from_d4("fF"), "c5 e5");
    EXPECT_EQ(reached_from_d4("fsW"), "c4 d5 e4");
    EXPECT_EQ(reached_from_d4("fN"), "c6 e6");
    EXPECT_EQ(reached_from_d4("ffN"), "c6 e6");
    EXPECT_EQ(reached_from_d4("fsN"), "b5 f5");
    EXPECT_EQ(reached_from_d4("fhN"), "b5 c6 e6 f5");
    EXPECT_EQ(reached_from_d4("lhN"), "b3 b5 c2 c6");
    EXPECT_EQ(reached_from_d4("fK"), "c5 d5 e5");
    EXPECT_EQ(reached_from_d4("fB2"), "b6 c5 e5 f6");
    EXPECT_EQ(reached_from_d4("cQ"), "");
}

TEST(Betza, SpellingsOfOnePieceAreEqual) {
    EXPECT_EQ(parse_betza("QN"), parse_betza("NBR"));
    EXPECT_EQ(parse_betza("WW"), parse_betza("R"));
    EXPECT_EQ(reached_from_d4("R10"), reached_from_d4("R"));
}

TEST(Betza, WhatIsNotPlayedIsRefusedByName) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{{"NN", "rider"},
                                                                        {"D2", "rider"},
                                                                        {"mRcpR", "'p' (a hop)"},
                                                                        {"nN", "blockable"},
                                                                        {"jD", "'j'"},
                                                                        {"ifmD", "initial"},
                                                                        {"X", "'X' is neither"},
                                                                        {"Wf", "ends in a modifier"},
                                                                        {"fsK", "ambiguous"}}) {
        EXPECT_THAT(refusal_of([betza = text] { parse_betza(betza); }), HasSubstr(cause));
    }
}

TEST(Definition, ErrorsNameTheFileTheLineAndTheCause) {
    EXPECT_EQ(refusal_of_child("\nstalemateValu = loss"),
              "my.ini:3: unknown option 'stalemateValu'; did you mean 'stalemateValue'?");
    EXPECT_EQ(refusal_of_child("pieceDrops = true"), "my.ini:2: the option 'pieceDrops' is not supported");
    EXPECT_EQ(refusal_of_child("castling = maybe"),
              "my.ini:2: castling: expected true or false, not 'maybe'");
    EXPECT_THAT(refusal_of_child("mobilityRegionWhiteKing = *1"), HasSubstr("not supported"));
    EXPECT_THAT(refusal_of_child("castling"), HasSubstr("my.ini:2: expected 'option = value'"));
    EXPECT_THAT(refusal_of_child("cannon = c"), HasSubstr("my.ini:2: cannon: Betza 'mRcpR': 'p'"));
    EXPECT_THAT(refusal_of_child("maxRank = 11"), HasSubstr("from 1 to 10"));
    EXPECT_THAT(refusal_of_child("promotionPieceTypes = qx"), HasSubstr("no piece has the letter 'x'"));
    EXPECT_THAT(refusal_of_child("promotionPieceTypes = qk"),
                HasSubstr("my.ini:2: promotionPieceTypes: promotion to a king"));
    EXPECT_THAT(refusal_of_child("promotionRegionWhite = *11"), HasSubstr("not '*11'"));
    EXPECT_THAT(refusal_of_child("king = -"), HasSubstr("no king"));
    EXPECT_THAT(refusal_of_child("wazir = w\nfers = w"), HasSubstr("gives the letter 'w' to fers too"));
    EXPECT_THAT(refusal_of_child("\n\nstartFen = 8/8 w"),
                HasSubstr("my.ini:4: startFen '8/8 w': it has 2 ranks"));
    EXPECT_THAT(refusal_of([] { variant_from_text("[x:ches]"); }), HasSubstr("did you mean 'chess'"));
}

TEST(Definition, IsReadAsTheAuthorMeantIt) {
    const VariantPtr clean = variant_from_text("[x:chess]\ncastling = false\nstalemateValue = loss\n");
    const VariantPtr typed = variant_from_text(
        "\xEF\xBB\xBF[ x : Chess ]\r\ncastling = true\r\n  Castling=FALSE  # no more\r\n"
        "; a comment\r\n\tstalemateValue\xC2\xA0= Loss \r\npieceValueMg = q:2000");
    EXPECT_EQ(typed->hash(), clean->hash());
    EXPECT_EQ(typed->rules().start_fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
}

TEST(Definition, ReusingALetterEvictsItsPiece) {
    const Rules rules = variant_from_text("[x:chess]\ncustomPiece1 = q:WF")->rules();
    EXPECT_FALSE(rules.type_with_key("queen"));
    EXPECT_EQ(rules.types_in(rules.promotion_choices[Color::White]).size(), 3U);
}

TEST(Definition, LikelySlipsAreDoubted) {
    using testing::ElementsAre;
    const auto doubts = [](const std::string& lines) {
        return variant_from_text("[x:chess]\n" + lines)->rules().doubts;
    };
    EXPECT_THAT(doubts("customPiece1 = q:QN"), ElementsAre(HasSubstr("do not promote to the new 'q'")));
    EXPECT_THAT(
        doubts("maxRank = 6\nmaxFile = 4\nstartFen = rqkr/pppp/4/4/PPPP/RQKR w"),
        ElementsAre(HasSubstr("promotionRegionWhite is '-'"), HasSubstr("doubleStepRegionBlack is '-'")));
    for (const VariantPtr& sound : all_variants())
        EXPECT_THAT(sound->rules().doubts, testing::IsEmpty()) << sound->name();
}

TEST(Definition, TheHashIgnoresNamesAndSpellingButNoRule) {
    const std::string perfect = variant("perfect-chess")->hash();
    EXPECT_EQ(variant("perfect")->hash(), perfect);
    EXPECT_EQ(variant_from_text("[x:perfect]\ncustomPiece7 = g:NRB\npromotionPieceTypes = "
                                "bcgmnqr\npieceNames = g:Boss\nnMoveRule = 50")
                  ->hash(),
              perfect);
    std::set<std::string> hashes{perfect};
    for (const std::string line :
         {"nMoveRule = 49", "nFoldRule = 4", "doubleStep = false", "castlingRookPiecesBlack = rcn",
          "stalemateValue = win", "promotionPieceTypes = q", "nMoveRuleTypes = -",
          "promotionRegionWhite = *8 a7", "customPiece1 = m:BW"}) {
        EXPECT_TRUE(hashes.insert(variant_from_text("[x:perfect]\n" + line)->hash()).second) << line;
    }
}

TEST(Definition, StoredHashesStayTheSame) {
    EXPECT_EQ(variant("perfect-chess")->hash(), "882e2c78fad4798a");
    EXPECT_EQ(variant("classic-average")->hash(), "1e86d3cffca138e3");
}

TEST(Definition, WrittenTextDefinesTheSameRules) {
    for (const VariantPtr& original : all_variants()) {
        const std::string text = definition_text(original->rules());
        const VariantPtr copy = variant_from_text(text);
        EXPECT_EQ(copy->hash(), original->hash()) << text;
        EXPECT_EQ(definition_text(copy->rules()), text);
        EXPECT_EQ(Game(copy).perft(3), Game(original).perft(3));
    }
}

TEST(Catalogue, ABrokenSectionSparesTheOthersAndUsersWin) {
    Catalogue catalogue;
    catalogue.add("[broken:chess]\nwhat\n[chess:chess]\nnMoveRule = 7\n", "my.ini");
    EXPECT_EQ(catalogue.find("chess")->rules().move_limit, 7);
    EXPECT_EQ(catalogue.find("capablanca")->rules().move_limit, 50);
    EXPECT_THAT(refusal_of([&] { static_cast<void>(catalogue.find("broken")); }), HasSubstr("my.ini:2"));
}

}  // namespace fairylab::test
