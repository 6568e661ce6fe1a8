#include "helpers.hpp"
#include "lab/play/games.hpp"
#include "lab/play/gestures.hpp"
#include "support/json.hpp"

namespace fairylab::test {

TEST(EveryVariantInTheLab, EachLegalMoveHasAGestureThatBeginsNoOther) {
    const Catalogue catalogue = catalogue_with_users_file();
    for (const std::string& name : catalogue.names()) {
        Game game(catalogue.find(name));
        Random random(1);
        for (int ply = 0; ply < (kSanitized ? 8 : 120) && !game.outcome();
             game.play(random.pick(game.legal_moves())), ++ply) {
            if (ply % 7 != 0) continue;
            std::set<std::string> moves;
            std::multiset<std::string> paths;
            const Json all = lab::gestures_json(game);
            for (const Json& gesture : all["gestures"]) {
                const auto words = gesture.get<std::vector<std::string>>();
                moves.insert(words.front());
                paths.insert(join(std::span(words).subspan(1), " ") + ' ');
            }
            ASSERT_EQ(moves.size(), game.legal_moves().size()) << name << ' ' << game.fen();
            const auto clash = std::ranges::adjacent_find(
                paths, [](const std::string& one, const std::string& next) { return next.starts_with(one); });
            ASSERT_EQ(clash, paths.end()) << name << ' ' << game.fen() << ' ' << *clash;
        }
    }
}

TEST(Gestures, AreTheSquaresThatAPlayerWouldPointAt) {
    const auto gestures = [](const Game& game) { return compact_text(lab::gestures_json(game)["gestures"]); };
    EXPECT_THAT(gestures(game_after("chess", "8/P6k/8/8/8/8/8/4K2R b K", "h7g7")),
                testing::AllOf(HasSubstr(R"(["e1g1","e1","g1"])"), HasSubstr(R"(["e1g1","e1","h1"])"),
                               HasSubstr(R"([["a7a8q","a7","a8","?a8=Q"],["a7a8r")")));
    const Game lion(variant_from_text(
        "[lion:chess]\ncustomPiece1 = l:KcaKcabK\nstartFen = 7k/8/8/3p4/3L4/8/8/K7 w - - 0 1"));
    EXPECT_THAT(gestures(lion), testing::AllOf(HasSubstr(R"(["d4d5,d5d4","d4","d5","?Lxd5-d4"])"),
                                               HasSubstr(R"(["d4d5,d5d6","d4","d6"])")));
}

TEST(LabGames, APgnBringsItsOwnRules) {
    const VariantPtr own = variant_from_text("[own:gardner]\nnMoveRule = 9");
    const std::string pgn =
        lab::pgn_of(played(Game(own), std::array{parse_uci(Game(own), "a2a3")}), Json::object());
    const Json loaded = lab::games_in_pgn(pgn + "1. e4 *\n\n[Variant \"Atomic\"]\n1. d4 *\n\n1. e5 *",
                                          variant("chess"), Catalogue());
    EXPECT_EQ(variant_from_text(text_field(loaded["games"][0]["game"], "text"))->hash(), own->hash());
    EXPECT_TRUE(loaded["games"][1]["game"].is_null());
    EXPECT_EQ(loaded["games"][2]["game"]["shipped"], "atomic");
    EXPECT_THAT(compact_text(loaded["warnings"]), testing::AllOf(HasSubstr("the PGN:"), HasSubstr("'e5'")));
}

}  // namespace fairylab::test
