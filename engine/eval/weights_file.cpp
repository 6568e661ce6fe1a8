#include "engine/eval/weights_file.hpp"

#include <unordered_map>

#include "engine/network/network_file.hpp"
#include "engine/variant/stored_rules.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr int kFormat = 1;
constexpr int kFormatWithNetwork = 2;

Weight read_weight(const Json& pair) {
    if (!pair.is_array() || pair.size() != 2)
        refuse("expected [opening, ending], not {}", quote(compact_text(pair)));
    const auto part = [&](int i) {
        return static_cast<int>(whole_number(pair[i], -Weight::kLimit, Weight::kLimit));
    };
    return {part(0), part(1)};
}

}  // namespace

Json weight_values_to_json(const Weights& weights) {
    Json::object_t values;
    for (const TermInfo& info : weights.layout().terms) {
        const auto run = std::span(weights.values()).subspan(info.term.first, info.size());
        // An unused optional term is left out, so that older weights keep their hash and their logs resume.
        if (info.optional && std::ranges::count(run, Weight{}) == info.size()) continue;
        for (int i = 0; i < info.size(); ++i) {
            // The names are distinct, so skip the object's linear search for each.
            values.emplace_back(weights.layout().names[info.term.first + i],
                                Json{run[i].opening, run[i].ending});
        }
    }
    return values;
}

Weights weight_values_from_json(const VariantPtr& variant, const Json& values) {
    Weights weights(variant);
    const std::vector<std::string>& names = weights.layout().names;
    std::unordered_map<std::string_view, WeightId> unread;
    for (std::size_t i = 0; i < names.size(); ++i) unread.emplace(names[i], static_cast<WeightId>(i));
    for (auto item = values.begin(); item != values.end(); ++item) {
        const auto found = unread.find(item.key());
        if (found == unread.end())
            refuse("unknown weight {}{}", quote(item.key()), did_you_mean(item.key(), names));
        weights[found->second] = at_place(item.key(), [&] { return read_weight(*item); });
        unread.erase(found);
    }
    for (const TermInfo& info : weights.layout().terms) {
        const auto run = std::span(names).subspan(info.term.first, info.size());
        const auto is_missing = [&](const std::string& name) { return unread.contains(name); };
        if (info.optional && std::ranges::all_of(run, is_missing)) continue;
        if (const auto name = std::ranges::find_if(run, is_missing); name != run.end())
            refuse("the weight '{}' is missing", *name);
    }
    return weights;
}

void put_weights(Json& object, const Weights& weights, const std::string& prefix) {
    object[prefix + "weights"] = weight_values_to_json(weights);
    if (weights.network()) object[prefix + "network"] = to_json(*weights.network());
}

Weights weights_in(const Json& object, const VariantPtr& variant, const std::string& prefix) {
    Weights linear = weight_values_from_json(variant, object_field(object, prefix + "weights"));
    const std::string name = prefix + "network";
    if (!object.contains(name)) return linear;
    const Json& network = object_field(object, name);
    return linear.with_network(at_place(name, [&] { return network_from_json(variant->rules(), network); }));
}

Weights weights_for_copy(const Weights& weights, const VariantPtr& variant) {
    return weight_values_from_json(variant, weight_values_to_json(weights)).with_network(weights.network());
}

std::string weights_hash(const Weights& weights) {
    return digest(compact_text(weight_values_to_json(weights)) +
                  (weights.network() ? network_hash(*weights.network()) : ""));
}

std::string weights_file_text(const Weights& weights, const Json& origin) {
    Json document{{"type", "weights"},
                  {"format", weights.network() ? kFormatWithNetwork : kFormat},
                  {"variant", weights.variant()->name()},
                  {"rules", weights.variant()->hash()},
                  {"origin", origin}};
    put_weights(document, weights);
    return pretty_text(document);
}

Weights parse_weights_file(const VariantPtr& variant, std::string_view text) {
    const Json document = parse_json(text);
    if (!document.is_object() || document.value("type", Json()) != "weights") refuse("not a weights file");
    check_format(document, kFormatWithNetwork);
    if (document["format"] == kFormatWithNetwork) field(document, "network");
    if (const std::string& rules = text_field(document, "rules"); !can_serve(*variant, rules)) {
        refuse("these weights were made under other rules: {} ({}), not {} ({})",
               quote(text_field(document, "variant")), rules, quote(variant->name()), variant->hash());
    }
    return weights_in(document, variant);
}

Weights read_weights_file(const VariantPtr& variant, const Path& path) {
    const std::string text = read_text_file(path);
    return at_place(path.string(), [&] { return parse_weights_file(variant, text); });
}

}  // namespace fairylab
