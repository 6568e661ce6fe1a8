#include "lab/design/design.hpp"

#include "engine/variant/betza_writer.hpp"
#include "engine/variant/options.hpp"
#include "helpers.hpp"
#include "lab/design/edits.hpp"
#include "lab/design/painting.hpp"
#include "lab/design/placing.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

std::string edited(const std::string& text, std::initializer_list<const char*> edits,
                   std::size_t section = 0) {
    const Catalogue shipped;
    IniText ini(text, section);
    for (const char* edit : edits) lab::apply_edit(shipped, ini, parse_json(edit));
    return ini.text();
}

Json view_of(const std::string& text) {
    return lab::Design(Catalogue(), text, 0).view();
}

}  // namespace

TEST(Designs, AnEditTouchesOnlyItsOwnValue) {
    EXPECT_EQ(edited("# Top.\n[a:chess]\nnMoveRule = 9\n\n[b:a]  ; why\n  NMOVERULE=20\t# low\ncastling = "
                     "false // for now\n\n# End.\n",
                     {R"({"kind":"option","key":"nMoveRule","value":"30"})",
                      R"({"kind":"option","key":"castling","value":""})",
                      R"({"kind":"option","key":"mustCapture","value":"true"})"},
                     1),
              "# Top.\n[a:chess]\nnMoveRule = 9\n\n[b:a]  ; why\n  NMOVERULE=30\t# low\nmustCapture = "
              "true\n// for now\n\n# End.\n");
    EXPECT_THAT(
        refusal_of([] { edited("[a:chess]", {R"({"kind":"option","key":"nMoveRule","value":"3\n[b]"})"}); }),
        HasSubstr("one line"));
}

TEST(Designs, OnlyASwitchTakesItsLineAwayAtTheUsualValue) {
    EXPECT_EQ(edited("[a:chess]\nnMoveRule = 500 # long\nmustCapture = true\ncastling = false # why\n",
                     {R"({"kind":"option","key":"nMoveRule","value":"50"})",
                      R"({"kind":"option","key":"mustCapture","value":"false"})",
                      R"({"kind":"option","key":"castling","value":"true"})"}),
              "[a:chess]\nnMoveRule = 50 # long\ncastling = true # why\n");
}

TEST(Designs, ChessIsMadeIntoCapablancasGame) {
    const std::string text = edited(
        "[mine:chess]\n",
        {R"({"kind":"size","files":10})", R"({"kind":"add","name":"Archbishop","betza":"BN"})",
         R"({"kind":"add","name":"Chancellor","betza":"RN"})",
         R"({"kind":"place","mirror":true,"squares":{"c1":"A","d1":"B","e1":"Q","f1":"K","g1":"B","h1":"C","i1":"N","j1":"R","i2":"P","j2":"P"}})",
         R"({"kind":"option","key":"castlingKingsideFile","value":"i"})"});
    EXPECT_EQ(variant_from_text(text)->hash(), variant("capablanca")->hash()) << text;
}

TEST(Designs, RanksComeAndGoInTheMiddle) {
    const std::string taller = edited("[mine:chess]\n", {R"({"kind":"size","ranks":10})"});
    EXPECT_EQ(taller,
              "[mine:chess]\nmaxRank = 10\nstartFen = rnbqkbnr/pppppppp/8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq "
              "- 0 1\n"
              "promotionRegionWhite = *10\ndoubleStepRegionBlack = *9\n");
    EXPECT_EQ(variant_from_text(edited(taller, {R"({"kind":"size","ranks":8})"}))->hash(),
              variant("chess")->hash());
    const VariantPtr shogi = variant_from_text(edited("[mine:shogi]\n", {R"({"kind":"size","ranks":11})"}));
    EXPECT_EQ(shogi->rules().promotion_region[Color::White], whole_rank(8) | whole_rank(9) | whole_rank(10));
}

TEST(Designs, APieceIsRedrawnAndRemoved) {
    const std::string redrawn = edited(
        "[mine:chess]\nbishop = b # mine\n",
        {R"({"kind":"moves","letter":"b","betza":"B4"})", R"({"kind":"moves","letter":"b","betza":"FAD"})"});
    EXPECT_EQ(
        redrawn,
        "[mine:chess]\ncustomPiece1 = b:FAD\npromotionPieceTypes = bnqr\npieceNames = b:Bishop\n# mine\n");
    const VariantPtr without = variant_from_text(edited(redrawn, {R"({"kind":"remove","letter":"b"})"}));
    EXPECT_FALSE(without->rules().type_with_letter('b'));
    EXPECT_EQ(without->rules().start_fen, "rn1qk1nr/pppppppp/8/8/8/8/PPPPPPPP/RN1QK1NR w KQkq - 0 1");
    EXPECT_THAT(refusal_of([] { edited("[a:chess]", {R"({"kind":"moves","letter":"p","betza":"fW"})"}); }),
                HasSubstr("rules of its own"));
}

TEST(Designs, CastlingComesBackWithItsRookButNotUnasked) {
    const char* take = R"({"kind":"place","squares":{"h1":""}})";
    const char* put = R"({"kind":"place","squares":{"h1":"R"}})";
    EXPECT_THAT(edited("[a:chess]", {take}), HasSubstr(" w Qkq "));
    EXPECT_THAT(edited("[a:chess]", {take, put}), HasSubstr(" w KQkq "));
    EXPECT_THAT(edited("[a:chess]\nstartFen = r3k2r/8/8/8/8/8/8/R3K2R w k - 0 1",
                       {R"({"kind":"place","squares":{"a2":"P"}})"}),
                HasSubstr(" w k "));
    const VariantPtr chess = variant("chess");
    const auto moved = lab::placed(chess->rules(), Game(chess).setup(),
                                   parse_json(R"({"squares":{"e1":"","g1":"K"}})"), lab::Placing::Position);
    EXPECT_THAT(write_fen(chess->rules(), moved), HasSubstr(" w kq "));
}

TEST(Designs, AProblemNamesItsLineAndItsOptions) {
    const Json view = view_of("[a:crazyhouse]\n\nwallingRule = static\nnMoveRule = many\n");
    EXPECT_EQ(view["playable"], false);
    EXPECT_EQ(view["problems"][0]["line"], 4);
    EXPECT_EQ(view["problems"][0]["keys"], Json::array({"nMoveRule"}));
    EXPECT_EQ(view["written"]["nMoveRule"], "many");
    EXPECT_EQ(view["game"]["files"], 8) << "the rest is still drawn";
    EXPECT_EQ(view_of("[a:crazyhouse]\nwallingRule = static\n")["problems"][0]["keys"],
              Json::array({"pieceDrops", "wallingRule"}));
    EXPECT_EQ(view_of("[a:chess]\nmaxFile = i\n")["game"]["board"],
              "rnbqkbnr1/pppppppp1/9/9/9/9/PPPPPPPP1/RNBQKBNR1");
    EXPECT_TRUE(view_of("[a:nothing]\n")["game"].is_null());
}

TEST(Designs, TheFormHasEveryRule) {
    std::set<std::string> in_form{"maxFile", "maxRank"};
    for (const Json& topic : lab::option_form()) {
        for (const Json& option : topic["options"])
            EXPECT_TRUE(in_form.insert(option["key"]).second) << option;
    }
    for (const Option& option : supported_options())
        EXPECT_EQ(in_form.contains(option.key), option.write && !option.key.starts_with("mobilityRegion"))
            << option.key;
}

TEST(EveryVariantInTheLab, AChildIsTheSameGameAndShowsValuesThatMeanIt) {
    const Catalogue shipped;
    for (const std::string& name : shipped.names()) {
        std::string text = lab::child_text(shipped, "child", name);
        const Json view = lab::Design(shipped, text, 0).view();
        ASSERT_EQ(view["playable"], true) << name;
        for (const auto& [key, value] : view["values"].items())
            text += fmt::format("{} = {}\n", key, value.get<std::string>());
        EXPECT_EQ(Game(lab::Design(shipped, text, 0).variant()).perft(2), Game(shipped.find(name)).perft(2))
            << text;
    }
}

TEST(Painting, GivesTheBetzaOfKnownPieces) {
    using Brush = lab::Stroke::Brush;
    using Symmetry = lab::Stroke::Symmetry;
    const std::vector<std::tuple<const char*, lab::Stroke, const char*>> cases{
        {"", {1, 2}, "N"},
        {"W", {1, 1}, "K"},
        {"BN", {0, 3, Brush::Slide}, "QN"},
        {"QN", {2, 2, Brush::Slide}, "RN"},
        {"", {2, 4, Brush::Slide}, "NN"},
        {"R", {0, 2, Brush::ShortSlide}, "R2"},
        {"B", {3, 3, Brush::Erase}, "B2"},
        {"", {1, 2, Brush::LameLeap}, "nN"},
        {"mR", {0, 2, Brush::Hop, Symmetry::All, false, true}, "cpRmR"},
        {"F", {0, 1, Brush::Leap, Symmetry::None}, "fWF"},
        {"", {1, 2, Brush::Leap, Symmetry::LeftAndRight}, "fN"},
        {"", {4, 1}, "(4,1)"},
        {"[F?R]KisO2", {1, 1, Brush::Erase}, "W[F?R]isO2"}};
    for (const auto& [before, stroke, after] : cases)
        EXPECT_EQ(lab::painted(before, stroke), after) << before;
}

TEST(Painting, WhatIsWrittenReadsBackAsTheSameMoves) {
    Random random(1);
    const auto offset = [&] { return static_cast<int>(random.below(9)) - 4; };
    for (int trial = 0; trial < (kSanitized ? 30 : 300); ++trial) {
        std::string betza;
        for (int strokes = 0; strokes < 4; ++strokes) {
            const lab::Stroke stroke{offset(),
                                     offset(),
                                     static_cast<lab::Stroke::Brush>(random.below(6)),
                                     static_cast<lab::Stroke::Symmetry>(random.below(3)),
                                     random.below(3) > 0,
                                     random.below(3) > 0};
            const Movement before = parse_betza(betza);
            betza = lab::painted(betza, stroke);
            const Movement after = parse_betza(betza);
            EXPECT_EQ(parse_betza(betza_text(sort_out_betza(betza))), after) << betza;
            EXPECT_TRUE(stroke.moves || before.quiet == after.quiet) << betza;
            EXPECT_TRUE(stroke.captures || before.captures == after.captures) << betza;
        }
    }
}

}  // namespace fairylab::test
