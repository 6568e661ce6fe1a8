#include "cli/framework/fast_twin.hpp"

#include <unistd.h>

#include <cstdlib>

namespace fairylab::cli {
namespace {

constexpr std::string_view kTwinSuffix = "-x86-64-v3";

}  // namespace

void hand_over_to_fast_twin([[maybe_unused]] char** argv) {
#ifdef FAIRYLAB_HAS_FAST_TWIN
    // AMD's processors before Zen 3 have PEXT, but in slow microcode.
    const bool gains = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                       __builtin_cpu_supports("fma") && !__builtin_cpu_is("amdfam15h") &&
                       !__builtin_cpu_is("amdfam17h");
    std::error_code no_proc;
    const std::string own = std::filesystem::read_symlink("/proc/self/exe", no_proc);
    if (gains && !no_proc && !own.ends_with(kTwinSuffix) && std::getenv("FAIRYLAB_PORTABLE") == nullptr)
        execv((own + std::string(kTwinSuffix)).c_str(), argv);
#endif
}

Path portable_program() {
    const std::string own = std::filesystem::read_symlink("/proc/self/exe");
    return own.substr(0, own.size() - (own.ends_with(kTwinSuffix) ? kTwinSuffix.size() : 0));
}

}  // namespace fairylab::cli
