#include "engine/eval/default_weights.hpp"

#include "engine/eval/weights_file.hpp"
#include "engine/network/inputs.hpp"
#include "engine/shipped.hpp"
#include "engine/variant/catalogue.hpp"
#include "support/error.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

struct TrainedGame {
    VariantPtr variant;
    std::string_view weights_text;
};

/// Weights that value material would mislead in a game that does not reward it, and the reverse.
bool linear_terms_suit(const Rules& trained, const Rules& rules) {
    return trained.rewards_material() == rules.rewards_material();
}

bool have_alike_pawns(const Rules& one, const Rules& other) {
    const std::optional<PieceType> ours = one.pawn_like_type();
    const std::optional<PieceType> theirs = other.pawn_like_type();
    if (!ours || !theirs) return ours == theirs;
    return one.piece(*ours).movement == other.piece(*theirs).movement && one.double_step == other.double_step;
}

/// Most of what a network knows is about pawns and captures, and with other ones it is worse than none.
bool network_suits(const Rules& trained, const Rules& rules) {
    return linear_terms_suit(trained, rules) && trained.files == rules.files &&
           trained.ranks == rules.ranks && symmetry_of(trained) == symmetry_of(rules) &&
           have_alike_pawns(trained, rules) && trained.must_capture == rules.must_capture &&
           trained.walls.rule == rules.walls.rule;
}

/// A shipped file FOLDER/NAME.json belongs to the shipped variant NAME.
std::optional<TrainedGame> nearest_trained_game(const Variant& variant, std::string_view folder,
                                                bool suits(const Rules&, const Rules&)) {
    constexpr std::size_t kHeading = 256;
    std::vector<std::string> hashes = variant.rules().lineage;
    hashes.insert(hashes.begin(), variant.hash());
    for (const std::string& hash : hashes) {
        for (const ShippedFile& file : shipped_files()) {
            // Searching a file's text is far cheaper than parsing it.
            if (!file.path.starts_with(folder) ||
                file.text.substr(0, kHeading).find(hash) == std::string_view::npos)
                continue;
            const VariantPtr trained = Catalogue().find(Path(file.path).stem().string());
            if (suits(trained->rules(), variant.rules())) return TrainedGame{trained, file.text};
        }
    }
    return std::nullopt;
}

std::optional<TrainedGame> source_of_linear(const Variant& variant) {
    return nearest_trained_game(variant, "weights/", linear_terms_suit);
}

std::optional<TrainedGame> source_of_default(const Variant& variant) {
    const auto trained = nearest_trained_game(variant, "models/", network_suits);
    return trained ? trained : source_of_linear(variant);
}

Weights weights_from(const std::optional<TrainedGame>& trained, const VariantPtr& variant) {
    if (!trained) return prior_weights(variant);
    if (trained->variant->hash() == variant->hash())
        return parse_weights_file(variant, trained->weights_text);
    return inherited_weights(variant, parse_weights_file(trained->variant, trained->weights_text));
}

std::string origin_of(const std::optional<TrainedGame>& trained) {
    return trained ? digest(trained->weights_text) : "";
}

}  // namespace

Weights default_weights(const VariantPtr& variant) {
    return weights_from(source_of_default(*variant), variant);
}

Weights linear_weights(const VariantPtr& variant) {
    return weights_from(source_of_linear(*variant), variant);
}

Weights with_former_default(const Weights& weights) {
    const VariantPtr& variant = weights.variant();
    const bool is_default_model =
        weights.network() && weights_hash(weights) == weights_hash(default_weights(variant));
    return is_default_model ? linear_weights(variant) : weights;
}

bool has_shipped_weights(const Variant& variant) {
    const auto trained = source_of_default(variant);
    return trained && trained->variant->hash() == variant.hash();
}

std::string default_weights_origin(const Variant& variant) {
    return origin_of(source_of_default(variant));
}

std::string linear_weights_origin(const Variant& variant) {
    return origin_of(source_of_linear(variant));
}

std::string default_weights_source(const Variant& variant) {
    const auto trained = source_of_default(variant);
    if (!trained) return "a prior from the rules";
    return fmt::format("{} {}", trained->variant->hash() == variant.hash() ? "shipped for" : "inherited from",
                       trained->variant->name());
}

Weights chosen_weights(const VariantPtr& variant, std::string_view choice) {
    if (choice == kDefaultWeights) return default_weights(variant);
    if (choice == kLinearWeights) return linear_weights(variant);
    if (choice == kPriorWeights) return prior_weights(variant);
    return read_weights_file(variant, choice);
}

}  // namespace fairylab
