#include "engine/network/network_file.hpp"

#include <fmt/format.h>

#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

void read_block(const InputBlock& block, std::string_view text, std::size_t units,
                std::vector<std::int16_t>& weights) {
    const std::vector<std::string_view> words = split_words(text);
    if (words.size() != block.size() * units)
        refuse("these rules need {} weights, not {}", block.size() * units, words.size());
    for (const std::string_view word : words)
        weights.push_back(parse_number<std::int16_t>(word, -INT16_MAX, INT16_MAX));
}

}  // namespace

std::string network_hash(const Network& network) {
    const Symmetry symmetry = network.inputs().symmetry();
    std::uint64_t hash = 4 * symmetry.wings + 2 * symmetry.sides + symmetry.turned;
    for (const std::int16_t weight : network.weights())
        hash = hash_pair(hash, static_cast<std::uint16_t>(weight));
    return fmt::format("{:016x}", hash);
}

Json to_json(const Network& network) {
    const NetworkInputs& inputs = network.inputs();
    const std::size_t units = network.weights().size() / inputs.size();
    // As text, a block is a tenth as costly to parse and to copy as a list of numbers.
    Json blocks = Json::object();
    for (const InputBlock& block : inputs.blocks()) {
        if (block.size() == 0) continue;
        const auto weights = std::span(network.weights()).subspan(block.first * units, block.size() * units);
        blocks[std::string(block.name)] = fmt::format("{}", fmt::join(weights, " "));
    }
    const auto [wings, sides, turned] = inputs.symmetry();
    return {{"width", network.width()},
            {"symmetry", {{"wings", wings}, {"sides", sides}, {"turned", turned}}},
            {"hash", network_hash(network)},
            {"blocks", std::move(blocks)}};
}

NetworkPtr network_from_json(const Rules& rules, const Json& json) {
    const Json& symmetry = object_field(json, "symmetry");
    NetworkInputs inputs(rules, {flag_field(symmetry, "wings"), flag_field(symmetry, "sides"),
                                 flag_field(symmetry, "turned")});
    const std::size_t units =
        integer_field(json, "width", Network::kLeastWidth, Network::kMostWidth) / inputs.views().size();
    const Json& blocks = object_field(json, "blocks");
    std::vector<std::int16_t> weights;
    for (const InputBlock& block : inputs.blocks()) {
        const std::string name(block.name);
        if (block.size() == 0 && !blocks.contains(name)) continue;
        const std::string& text = text_field(blocks, name);
        at_place(name, [&] { read_block(block, text, units, weights); });
    }
    auto network = std::make_shared<const Network>(std::move(inputs), std::move(weights));
    if (network_hash(*network) != text_field(json, "hash"))
        refuse("it is damaged, as its weights do not match its hash");
    return network;
}

}  // namespace fairylab
