#include "helpers.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "cli/framework/program.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

Catalogue test_catalogue() {
    Catalogue catalogue;
    catalogue.add_file(data_file("odd.ini"));
    return catalogue;
}

}  // namespace

Path data_file(const std::string& name) {
    return Path(FAIRYLAB_TEST_DATA) / name;
}

VariantPtr variant(std::string_view name) {
    return test_catalogue().find(name);
}

std::vector<VariantPtr> plain_variants() {
    std::vector<VariantPtr> all{variant("chess"), variant("capablanca"), variant("perfect-chess"),
                                variant("classic-average")};
    for (const std::string& name : Catalogue().add_file(data_file("odd.ini"))) all.push_back(variant(name));
    return all;
}

std::vector<VariantPtr> sample_variants() {
    std::vector<VariantPtr> all = plain_variants();
    for (const char* name :
         {"3check", "antichess", "berolina", "crazyhouse", "kyotoshogi", "spartan", "xiangqi"})
        all.push_back(variant(name));
    return all;
}

std::string ending_of(const Game& game) {
    const auto outcome = game.outcome();
    return outcome ? fmt::format("{} {}", name_of(outcome->result), name_of(outcome->ending)) : "goes on";
}

Game game_after(std::string_view name, std::string_view fen, std::string_view moves) {
    Game game = fen.empty() ? Game(variant(name)) : Game(variant(name), fen);
    for (const std::string_view move : split_words(moves)) game.play(parse_uci(game, move));
    return game;
}

void for_random_positions(const VariantPtr& variant, int games,
                          const std::function<void(const Game&)>& visit) {
    SCOPED_TRACE(variant->name());
    for (int number = 0; number < (kSanitized ? 1 + games / 8 : games); ++number) {
        Random random(7, number);
        for (Game game(variant);
             !game.outcome() && game.moves().size() < 300 && !testing::Test::HasFailure();) {
            visit(game);
            game.play(random.pick(game.legal_moves()));
        }
    }
}

std::string refusal_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(nothing was refused)";
}

Scratch::Scratch() {
    std::string pattern = (std::filesystem::temp_directory_path() / "fairylab-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
    path_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

std::string Scratch::with(const std::string& name, std::string_view contents) const {
    std::ofstream(path_ / name, std::ios::binary) << contents;
    return *this / name;
}

Ran run(const std::string& words, const std::string& input) {
    const auto views = split_words(words);
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run_program({views.begin(), views.end()}, {in, out, err});
    return {status, out.str(), err.str()};
}

}  // namespace fairylab::test
