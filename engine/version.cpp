#include "engine/version.hpp"

#include <array>

#include <fmt/core.h>

namespace fairylab {
namespace {

struct EarlierEngine {
    std::string_view name;
    std::uint64_t todays_bench;  ///< what today's workload would count in it
};

// Leave these counts alone when play changes, so that the rows lapse.
constexpr std::array kEarlierEngines{EarlierEngine{"fairylab 0.1.0 (bench 947823)", 1450755}};

}  // namespace

std::string_view version() {
    return FAIRYLAB_VERSION;
}

std::uint64_t bench_signature() {
    return 1450755;
}

std::string this_engine() {
    return fmt::format("fairylab {} (bench {})", version(), bench_signature());
}

std::string canonical_engine(std::string_view engine) {
    for (const auto& [name, todays_bench] : kEarlierEngines) {
        if (todays_bench == bench_signature() && engine.starts_with(name))
            return this_engine().append(engine.substr(name.size()));
    }
    return std::string(engine);
}

bool plays_alike(std::string_view engine, std::string_view other) {
    return canonical_engine(engine) == canonical_engine(other);
}

}  // namespace fairylab
