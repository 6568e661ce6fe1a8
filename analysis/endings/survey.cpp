#include "analysis/endings/survey.hpp"

#include "analysis/endings/words.hpp"
#include "analysis/report/prose.hpp"
#include "engine/variant/worth.hpp"

namespace fairylab {
namespace {

constexpr double kWinsAlone = 0.5;

Material bare_armies_of(const EndingRules& endings) {
    Material material = endings.bare_armies[Color::White];
    for (const Piece royal : endings.bare_armies[Color::Black].men) material.add(royal);
    return material;
}

Material with_men(Material material, std::initializer_list<Piece> men) {
    for (const Piece piece : men) material.add(piece);
    return material;
}

/// The side's pieces that are not royal, the strongest first. Where the sides are alike, each stands for
/// both.
std::vector<Piece> ordinary_pieces(const EndingRules& endings, Color color) {
    const Rules& rules = endings.rules();
    const Setup start = parse_fen(rules, rules.start_fen);
    const auto can_have = [&](PieceType type) {
        return std::ranges::any_of(rules.types(), [&](PieceType first) {
            const Piece piece = make_piece(color, first);
            return start.count(piece) + start.hands[piece] > 0 &&
                   (first == type || endings.promotions[piece].has(type));
        });
    };
    Material all;
    for (const PieceType type : rules.types()) {
        if (!rules.is_royal(type) && (endings.color_swap || can_have(type))) all.add(make_piece(color, type));
    }
    std::vector<Piece> pieces;
    for (const PieceType type : army_of(rules, all, color)) pieces.push_back(make_piece(color, type));
    return pieces;
}

Json survey_heading(const Variant& variant) {
    return {{"format", 1},
            {"variant", variant.name()},
            {"rules", variant.hash()},
            {"notes", table_notes(variant.rules())},
            {"endings", Json::array()}};
}

class Surveyor {
public:
    Surveyor(SolvedEndings& solved, std::uint64_t budget)
        : solved_(solved),
          budget_(budget),
          bare_(bare_armies_of(solved.rules())),
          json_(survey_heading(*solved.variant())) {
        json_["unsolved"] = Json::array();
    }

    Json survey() && {
        for (const Color color : kColors) {
            const bool is_said = color == Color::Black && solved_.rules().color_swap;
            if (!is_said && !solved_.rules().bare_armies[!color].men.empty()) against_bare_king(color);
        }
        if (bare_.men.empty()) one_against_one();
        join_the_sides();
        json_["summary"] = sentences_.empty() ? "No ending of this game is small enough to be solved unasked."
                                              : join(sentences_, " ");
        return std::move(json_);
    }

private:
    /// What some men do against a bare king.
    struct Outlook {
        double share = 0;
        std::string remark{};  ///< such as " (77%)", unless they nearly always win in the usual way
    };

    /// Nothing if the material is left unsolved.
    std::optional<Outlook> add(const Material& material, Color side) {
        constexpr double kNearlyAlways = 0.95;
        if (!solved_.is_affordable(material, budget_)) {
            json_["unsolved"].push_back(material_text(solved_.rules().rules(), material));
            return std::nullopt;
        }
        for (const Json& winner : json_["endings"].emplace_back(solved_.answer(material))["winners"]) {
            if (winner["side"] != to_lower(name_of(side))) continue;
            const auto share = winner["share"].get<double>();
            std::vector<std::string> remarks;
            if (share < kNearlyAlways) remarks.push_back(exact_share_text(share));
            if (const double strict = winner.value("share_without_stalemate", share);
                strict < kNearlyAlways * share)
                remarks.emplace_back(strict == 0          ? "by stalemate"
                                     : 2 * strict < share ? "mostly by stalemate"
                                                          : "partly by stalemate");
            return Outlook{share, remarks.empty() ? "" : fmt::format(" ({})", join(remarks, ", "))};
        }
        return Outlook{};
    }

    [[nodiscard]] std::string name(Piece piece) const {
        return solved_.rules().rules().piece(type_of(piece)).name;
    }

    [[nodiscard]] std::string victim_words(Color winner) const {
        const std::vector<Piece>& men = solved_.rules().bare_armies[!winner].men;
        const bool is_king = men.size() == 1 && solved_.rules().rules().is_royal(type_of(men.front()));
        const std::string whose = solved_.rules().color_swap ? "a" : fmt::format("{}'s", name_of(!winner));
        return fmt::format("{} {}", whose, is_king ? "bare king" : "smallest possible army");
    }

    void against_bare_king(Color color) {
        std::vector<std::string> winners;
        std::vector<Piece> weak;
        std::vector<std::string> weak_names;
        for (const Piece piece : ordinary_pieces(solved_.rules(), color)) {
            const auto outlook = add(with_men(bare_, {piece}), color);
            if (!outlook) continue;
            (outlook->share >= kWinsAlone ? winners : weak_names).push_back(name(piece));
            if (outlook->share >= kWinsAlone) winners.back() += outlook->remark;
            if (outlook->share < kWinsAlone) weak.push_back(piece);
        }
        if (winners.empty() && weak.empty()) return;
        const std::string victim = victim_words(color);
        sentences_.push_back(winners.empty()
                                 ? fmt::format("No single piece beats {} as a rule.", victim)
                                 : fmt::format("These beat {} alone: {}.", victim, in_prose(winners)));
        if (!winners.empty() && !weak.empty())
            sentences_.push_back(fmt::format("As a rule these do not: {}.", in_prose(weak_names)));
        add_pairs(weak);
    }

    void add_pairs(std::span<const Piece> pieces) {
        // Two pieces that keep to their colour must often stand on different ones, which halves their wins.
        constexpr double kWinsAsPair = 0.25;
        std::vector<std::string> winners;
        bool solved_all = true;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            for (const Piece other : pieces.subspan(i)) {
                const auto outlook = add(with_men(bare_, {pieces[i], other}), color_of(other));
                solved_all &= outlook.has_value();
                if (outlook && outlook->share >= kWinsAsPair)
                    winners.push_back(
                        fmt::format("{} with {}{}", name(pieces[i]), name(other), outlook->remark));
            }
        }
        if (!winners.empty())
            sentences_.push_back(fmt::format("These pairs of them do: {}.", in_prose(winners)));
        if (winners.empty() && solved_all && !pieces.empty())
            sentences_.emplace_back("Nor does any pair of them.");
        if (!solved_all) sentences_.emplace_back("Some pairs were too large to solve unasked.");
    }

    /// Sides that differ only in castling, say, have the same endings.
    void join_the_sides() {
        std::vector<std::string> either = sentences_;
        for (std::string& sentence : either) {
            for (const std::string_view whose : {"White's bare", "Black's bare"}) {
                if (const auto at = sentence.find(whose); at != std::string::npos)
                    sentence.replace(at, whose.size(), "a bare");
            }
        }
        const auto half = either.begin() + std::ssize(either) / 2;
        if (std::equal(either.begin(), half, half, either.end())) sentences_.assign(either.begin(), half);
    }

    void one_against_one() {
        std::set<Material> seen;
        std::size_t drawn = 0;
        for (const Piece white : ordinary_pieces(solved_.rules(), Color::White)) {
            for (const Piece black : ordinary_pieces(solved_.rules(), Color::Black)) {
                const Material material = with_men(bare_, {white, black});
                if (!seen.insert(solved_.rules().as_stored(material)).second) continue;
                const Json& counts = json_["endings"].emplace_back(solved_.answer(material))["white_to_move"];
                drawn += counts["draws"] >
                         counts["wins"].get<std::uint64_t>() + counts["losses"].get<std::uint64_t>();
            }
        }
        sentences_.push_back(
            fmt::format("This game has no king to leave bare. With one piece against one, most positions are "
                        "drawn in {} of {}.",
                        drawn, count_text(seen.size(), "ending")));
    }

    SolvedEndings& solved_;
    std::uint64_t budget_;
    Material bare_;
    Json json_;
    std::vector<std::string> sentences_;
};

/// Goes on with the pieces in order, the largest material first, so that too many men are refused at once.
void add_larger_material(const SolvedEndings& solved, const Material& material, std::span<const Piece> pieces,
                         int men, std::set<Material>& found) {
    for (std::size_t i = 0; i < pieces.size() && material.count() < men; ++i) {
        const Material larger = with_men(material, {pieces[i]});
        add_larger_material(solved, larger, pieces.subspan(i), men, found);
        const auto whites = std::ranges::count(larger.men, Color::White, color_of);
        if (whites > 0 && whites < larger.count() && found.insert(solved.rules().as_stored(larger)).second)
            solved.require_room(larger);
    }
}

}  // namespace

Json survey_endings(SolvedEndings& solved, std::uint64_t budget) {
    return Surveyor(solved, budget).survey();
}

std::optional<bool> beats_bare_king(SolvedEndings& solved, PieceType type) {
    const Material material = with_men(bare_armies_of(solved.rules()), {make_piece(Color::White, type)});
    if (solved.rules().bare_armies[Color::Black].men.empty() || !solved.is_affordable(material, kNoBudget))
        return std::nullopt;
    const Json winners = solved.answer(material)["winners"];
    return std::any_of(winners.begin(), winners.end(), [](const Json& winner) {
        return winner["side"] == "white" && winner["share"].get<double>() >= kWinsAlone;
    });
}

Json answer_endings(SolvedEndings& solved, std::span<const Material> asked) {
    for (const Material& material : asked) solved.require_room(material);
    Json json = survey_heading(*solved.variant());
    for (const Material& material : asked) json["endings"].push_back(solved.answer(material));
    return json;
}

std::vector<Material> material_of_up_to(const SolvedEndings& solved, int men) {
    const EndingRules& endings = solved.rules();
    std::vector<Piece> pieces = ordinary_pieces(endings, Color::White);
    std::ranges::copy(ordinary_pieces(endings, Color::Black), std::back_inserter(pieces));
    std::set<Material> found;
    add_larger_material(solved, bare_armies_of(endings), pieces, men, found);
    if (found.empty()) refuse("no ending of this game has as few as {} men", men);
    std::map<std::pair<int, std::string>, Material> sorted;
    for (const Material& stored : found) {
        const Material shown = with_stronger_side_first(endings, stored);
        sorted[{shown.count(), material_text(endings.rules(), shown)}] = shown;
    }
    std::vector<Material> all(sorted.size());
    std::ranges::transform(sorted, all.begin(), [](const auto& entry) { return entry.second; });
    return all;
}

Material with_stronger_side_first(const EndingRules& endings, const Material& material) {
    const Material stored = endings.as_stored(material);
    int lead = 0;
    for (const Piece piece : stored.men)
        lead += sign(color_of(piece)) *
                rough_worth(endings.rules(), endings.rules().piece(type_of(piece)).movement);
    return endings.color_swap && lead < 0 ? stored.with_colors_swapped() : stored;
}

}  // namespace fairylab
