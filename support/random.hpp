#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace fairylab {

// Logs store these hashes and depend on these streams, so neither may ever change.

/// The SplitMix64 finaliser: a bijection in which every bit affects every other.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

inline constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

constexpr std::uint64_t hash_pair(std::uint64_t a, std::uint64_t b) {
    return scramble(scramble(a + kGoldenRatio) + b);
}

/// FNV-1a, scrambled. It tells settings apart; it is no defence against forgery.
constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return scramble(hash);
}

inline std::string digest(std::string_view text) {
    return fmt::format("{:016x}", hash_text(text));
}

/// SplitMix64. The standard distributions differ between libraries, so we draw for ourselves.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
        : state_(hash_pair(seed, stream)) {}

    constexpr std::uint64_t next() { return scramble(state_ += kGoldenRatio); }

    /// Uniform in [0, bound); the bias is below bound / 2^64.
    constexpr std::size_t below(std::size_t bound) { return next() % bound; }

    /// Uniform in [0, 1).
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    template <class Items>
    constexpr auto pick(const Items& items) {
        return items[below(items.size())];
    }

    template <class Items>
    constexpr void shuffle(Items& items) {
        for (std::size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[below(left)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace fairylab
