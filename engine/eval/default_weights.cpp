#include "engine/eval/default_weights.hpp"

#include "engine/eval/weights_file.hpp"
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

/// A shipped file weights/NAME.json belongs to the shipped variant NAME.
std::optional<TrainedGame> nearest_trained_game(const Variant& variant) {
    constexpr std::size_t kHeading = 256;
    std::vector<std::string> hashes = variant.rules().lineage;
    hashes.insert(hashes.begin(), variant.hash());
    for (const std::string& hash : hashes) {
        for (const ShippedFile& file : shipped_files()) {
            // Only weights files hold a hash, and searching their text is far cheaper than parsing it.
            if (file.text.substr(0, kHeading).find(hash) == std::string_view::npos) continue;
            const VariantPtr trained = Catalogue().find(Path(file.path).stem().string());
            // Weights that value material would mislead in a game that does not reward it, and the reverse.
            if (trained->rules().rewards_material() == variant.rules().rewards_material())
                return TrainedGame{trained, file.text};
        }
    }
    return std::nullopt;
}

}  // namespace

Weights default_weights(const VariantPtr& variant) {
    const auto trained = nearest_trained_game(*variant);
    if (!trained) return prior_weights(variant);
    if (trained->variant->hash() == variant->hash())
        return parse_weights_file(variant, trained->weights_text);
    return inherited_weights(variant, parse_weights_file(trained->variant, trained->weights_text));
}

bool has_shipped_weights(const Variant& variant) {
    const auto trained = nearest_trained_game(variant);
    return trained && trained->variant->hash() == variant.hash();
}

std::string default_weights_origin(const Variant& variant) {
    const auto trained = nearest_trained_game(variant);
    return trained ? digest(trained->weights_text) : "";
}

std::string default_weights_source(const Variant& variant) {
    const auto trained = nearest_trained_game(variant);
    if (!trained) return "a prior from the rules";
    return fmt::format("{} {}", trained->variant->hash() == variant.hash() ? "shipped for" : "inherited from",
                       trained->variant->name());
}

Weights chosen_weights(const VariantPtr& variant, std::string_view choice) {
    if (choice == kDefaultWeights) return default_weights(variant);
    if (choice == kPriorWeights) return prior_weights(variant);
    return read_weights_file(variant, choice);
}

}  // namespace fairylab
