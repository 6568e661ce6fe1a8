option(FAIRYLAB_PORTABLE "Run on any processor of this architecture" OFF)
option(FAIRYLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FAIRYLAB_FUZZ "Build for libFuzzer, which needs Clang" OFF)
option(FAIRYLAB_STRICT "Treat warnings as errors" OFF)

# Clang counts sign changes as part of -Wconversion and GCC does not; this makes them agree.
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow -Wpedantic)
if(FAIRYLAB_STRICT)
    add_compile_options(-Werror)
endif()

# Fused multiply-adds round differently, and only some builds would have them.
add_compile_options(-ffp-contract=off)

# x86-64-v3 and not `native`, which breaks valgrind and clusters of mixed machines.
if(NOT FAIRYLAB_PORTABLE AND NOT CMAKE_CROSSCOMPILING)
    include(CheckCXXSourceRuns)
    check_cxx_source_runs([[
        int main() { return !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                              __builtin_cpu_supports("fma")); }]] FAIRYLAB_HAS_V3)
    # AMD's processors before Zen 3 have PEXT, but in slow microcode.
    check_cxx_source_runs([[
        int main() { return __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h"); }]] FAIRYLAB_HAS_FAST_PEXT)
    if(FAIRYLAB_HAS_V3)
        add_compile_options(-march=x86-64-v3)
        if(FAIRYLAB_HAS_FAST_PEXT)
            add_compile_definitions(FAIRYLAB_PEXT)
            set(FAIRYLAB_USES_PEXT ON)
        endif()
    endif()
endif()

if(FAIRYLAB_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # The check of the whole position after each move is left to Debug builds, and to a test of its own.
    add_compile_definitions(_GLIBCXX_ASSERTIONS FAIRYLAB_TRUST_POSITIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(FAIRYLAB_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    # Clang 14 spells one name of fmt otherwise than the GCC that built the library.
    add_compile_definitions(FMT_HEADER_ONLY)
endif()

