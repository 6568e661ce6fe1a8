// The solver against a search that knows only Game: no symmetry, no index, and no moves taken back.
#include <deque>

#include "analysis/endings/solved_endings.hpp"
#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

/// Every position that play can reach from some starts.
class GameGraph {
public:
    struct Node {
        Game game;
        std::vector<std::pair<std::size_t, bool>>
            moves{};                  ///< where each leads, and whether it resets the clock
        std::optional<int> result{};  ///< for the side to move: 1, 0 or -1
        int plies = 0;
    };

    std::size_t add(const Game& game) {
        const auto past =
            game.visit([](const auto& board) { return 3 * board.state().passes + board.state().facing; });
        const auto [entry, is_new] = places_.try_emplace({game.keys().back(), past}, nodes.size());
        if (is_new) nodes.push_back({game});
        return entry->second;
    }

    void solve() {
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
        for (std::size_t i = 0; i < nodes.size(); ++i) expand(nodes[i]);
        for (int plies = 1, idle = 0; idle < 2; ++plies) {
            ++idle;
            for (Node& node : nodes) {
                if (!node.result && decide(node, plies)) idle = 0;
            }
        }
    }

    /// Each node's result with the clock at 0, if a game is drawn when the clock reaches `limit`.
    [[nodiscard]] std::vector<int> results_within(int limit) const {
        std::vector results(limit + 1, std::vector<int>(nodes.size()));
        for (bool changed = true; std::exchange(changed, false);) {
            for (int clock = limit; clock >= 0; --clock) {
                for (std::size_t i = 0; i < nodes.size(); ++i) {
                    int best = nodes[i].moves.empty() ? nodes[i].result.value() : clock == limit ? 0 : -1;
                    for (const auto& [to, resets] : nodes[i].moves) {
                        if (clock < limit) best = std::max(best, -results[resets ? 0 : clock + 1][to]);
                    }
                    changed |= std::exchange(results[clock][i], best) != best;
                }
            }
        }
        return results[0];
    }

    std::deque<Node> nodes;

private:
    void expand(Node& node) {
        if (const auto outcome = node.game.outcome_of_position()) {
            node.result = half_points(outcome->result, node.game.side_to_move()) - 1;
            return;
        }
        for (const Move move : node.game.legal_moves()) {
            const Game next = played(node.game, std::array{move});
            node.moves.emplace_back(add(next), next.halfmove_clock() == 0);
        }
    }

    bool decide(Node& node, int plies) {
        bool wins = false;
        bool loses = true;
        for (const auto& [to, resets] : node.moves) {
            const Node& next = nodes[to];
            wins |= next.result == -1 && next.plies < plies;
            loses &= next.result == 1 && next.plies < plies;
        }
        if (!wins && !loses) return false;
        node.result = wins ? 1 : -1;
        node.plies = plies;
        return true;
    }

    std::map<std::pair<std::uint64_t, int>, std::size_t> places_;
};

/// A pawn never stands on its first rank unless it starts there, nor any piece where it could never stop.
bool could_stand(const Rules& rules, const Setup& array, Piece piece, Coord at) {
    const Color color = color_of(piece);
    const PieceRule& rule = rules.piece(type_of(piece));
    if (rule.is_chess_pawn() && at.rank == rules.back_rank(color)) return array[at].piece == piece;
    if (rules.may_change(type_of(piece)) && at.rank == rules.back_rank(!color)) return false;
    return rules.mobility_region(color, type_of(piece))[at.cell()] && !array.walls[at.cell()];
}

void place_men(const VariantPtr& game, const Setup& array, std::span<const Piece> men, Setup& setup,
               const std::function<void(const Game&)>& visit) {
    for (const Coord at : men.empty() ? std::vector<Coord>() : game->rules().squares()) {
        if (setup[at].piece != Piece::None || !could_stand(game->rules(), array, men.front(), at)) continue;
        setup[at].piece = men.front();
        place_men(game, array, men.subspan(1), setup, visit);
        setup[at].piece = Piece::None;
    }
    for (const Color side : men.empty() ? std::span<const Color>(kColors) : std::span<const Color>()) {
        setup.side_to_move = side;
        try {
            visit(Game(game, setup));
        } catch (const InputError&) {
            // The side that has just moved is in check.
        }
    }
}

Json counts_of(const GameGraph& graph, std::size_t starts, Color side, const std::vector<int>& results) {
    std::array<std::uint64_t, 3> counts{};
    for (std::size_t i = 0; i < starts; ++i)
        counts[1 - results[i]] += graph.nodes[i].game.side_to_move() == side;
    return {{"wins", counts[0]}, {"draws", counts[1]}, {"losses", counts[2]}};
}

class PlainSearch : public testing::TestWithParam<std::string> {};

}  // namespace

TEST_P(PlainSearch, AgreesOnEveryPositionAndOnWhatTheLimitSpoils) {
    const auto words = split(GetParam(), ' ');
    Catalogue catalogue;
    catalogue.add_file(data_file("endings.ini"));
    const VariantPtr game = catalogue.find(std::string(words[0]));
    const Material material = parse_material(game->rules(), words[1]);
    const auto array = Game(game).setup();
    auto empty = array;
    empty.cells = {};
    GameGraph graph;
    place_men(game, array, material.men, empty, [&](const Game& start) { graph.add(start); });
    const std::size_t starts = graph.nodes.size();
    graph.solve();

    Monitor monitor;
    SolvedEndings solved(game, {}, monitor);
    std::vector<int> results;
    for (const GameGraph::Node& node : graph.nodes) {
        const int result = results.emplace_back(node.result.value_or(0));
        if (node.game.visit([](const auto& board) { return board.state().passes > 0; })) continue;
        const ExactScore expected =
            result == 0 ? ExactScore() : (result > 0 ? ExactScore::win : ExactScore::loss)(node.plies);
        ASSERT_EQ(solved.judge(node.game).score.code, expected.code) << node.game.fen();
    }
    ASSERT_LT(std::count(results.begin(), results.end(), 0), std::ssize(results)) << "nothing is decided";

    const Json answer = solved.answer(material);
    const std::vector<int> limited = graph.results_within(2 * game->rules().move_limit);
    const std::vector<int> enough = graph.results_within(2 * answer["move_limit"]["enough"].get<int>());
    for (const Color side : kColors) {
        const std::string turn = to_lower(name_of(side)) + "_to_move";
        const Json counts = counts_of(graph, starts, side, results);
        EXPECT_EQ(answer[turn], counts);
        EXPECT_EQ(counts_of(graph, starts, side, enough), counts);
        const Json left = counts_of(graph, starts, side, limited);
        for (const char* kind : {"wins", "losses"})
            EXPECT_EQ(answer["move_limit"]["spoils"][turn][kind],
                      counts[kind].get<int>() - left[kind].get<int>());
    }
}

INSTANTIATE_TEST_SUITE_P(SmallEndings, PlainSearch,
                         testing::Values("five-square KR:K", "three-square KMM:K", "three-square KR:KN",
                                         "passers KP:KP", "endless-passers KP:KP", "soldiers KM:K",
                                         "soldiers K:KP", "baring KF:KR", "vital-fers KF:KF", "hill KN:K",
                                         "race KR:K", "giveaway-passers P:P", "giveaway-passers PN:R",
                                         "blasts KR:KN", "two-checks KN:K", "palaces KCH:K",
                                         "passing-palaces KR:KH", "holes KL:K", "holes K:KG",
                                         "small-horde PP:K", "corridor KR:K"),
                         [](const testing::TestParamInfo<std::string>& row) {
                             std::string name = row.param;
                             std::ranges::replace_if(
                                 name, [](char c) { return !is_letter(c); }, '_');
                             return name;
                         });

}  // namespace fairylab::test
