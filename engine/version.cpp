#include "engine/version.hpp"

namespace fairylab {

std::string_view version() {
    return FAIRYLAB_VERSION;
}

std::uint64_t bench_signature() {
    return 947823;
}

}  // namespace fairylab
