#pragma once

#ifdef FAIRYLAB_PEXT
#include <immintrin.h>
#endif

#include <bit>
#include <cstdint>
#include <iterator>

#include "engine/types.hpp"

namespace fairylab {

/// Walks the squares of a bitboard, lowest first.
template <class Bits>
struct SquareIterator {
    Bits rest;

    constexpr Square operator*() const { return rest.lowest(); }
    constexpr void operator++() { rest = rest.without_lowest(); }
    constexpr bool operator==(std::default_sentinel_t /*end*/) const { return rest.empty(); }
};

/// The squares of a board of up to 8x8.
class Bitboard64 {
public:
    static constexpr int kStride = 8;  ///< from a square to the one in front
    static constexpr int kSquares = 64;

    constexpr Bitboard64() = default;
    explicit constexpr Bitboard64(Square square) : word_(std::uint64_t{1} << index(square)) {}

    [[nodiscard]] constexpr bool empty() const { return word_ == 0; }
    [[nodiscard]] constexpr bool any() const { return word_ != 0; }
    [[nodiscard]] constexpr bool has(Square square) const { return (word_ >> index(square) & 1) != 0; }
    [[nodiscard]] constexpr int count() const { return std::popcount(word_); }
    [[nodiscard]] constexpr Square lowest() const { return static_cast<Square>(std::countr_zero(word_)); }
    [[nodiscard]] constexpr Square highest() const {
        return static_cast<Square>(63 - std::countl_zero(word_));
    }
    [[nodiscard]] constexpr Bitboard64 without_lowest() const { return Bitboard64(word_ & (word_ - 1)); }

    /// Every square up to and including the lowest; all of them if there is none.
    [[nodiscard]] constexpr Bitboard64 through_lowest() const { return Bitboard64(word_ ^ (word_ - 1)); }

    template <int Offset>
    [[nodiscard]] constexpr Bitboard64 shifted() const {
        if constexpr (Offset > 0)
            return Bitboard64(word_ << Offset);
        else
            return Bitboard64(word_ >> -Offset);
    }

#ifdef FAIRYLAB_PEXT
    /// The bits of `other` at these squares, packed together.
    [[nodiscard]] std::uint64_t gather(Bitboard64 other) const {
        return _pext_u64(other.word_, word_);
    }
    /// The inverse of `gather`.
    [[nodiscard]] Bitboard64 scatter(std::uint64_t packed) const {
        return Bitboard64(_pdep_u64(packed, word_));
    }
#endif

    constexpr Bitboard64 operator&(Bitboard64 other) const {
        return Bitboard64(word_ & other.word_);
    }
    constexpr Bitboard64 operator|(Bitboard64 other) const {
        return Bitboard64(word_ | other.word_);
    }
    constexpr Bitboard64 operator^(Bitboard64 other) const {
        return Bitboard64(word_ ^ other.word_);
    }
    constexpr Bitboard64 operator~() const {
        return Bitboard64(~word_);
    }
    constexpr Bitboard64& operator&=(Bitboard64 other) {
        return *this = *this & other;
    }
    constexpr Bitboard64& operator|=(Bitboard64 other) {
        return *this = *this | other;
    }
    constexpr Bitboard64& operator^=(Bitboard64 other) {
        return *this = *this ^ other;
    }
    constexpr bool operator==(const Bitboard64&) const = default;

    [[nodiscard]] constexpr SquareIterator<Bitboard64> begin() const {
        return {*this};
    }
    [[nodiscard]] static constexpr std::default_sentinel_t end() {
        return {};
    }

private:
    explicit constexpr Bitboard64(std::uint64_t word) : word_(word) {}

    std::uint64_t word_ = 0;
};

/// The squares of a board of up to 12x10, with the same interface.
class alignas(16) Bitboard128 {
public:
    static constexpr int kStride = kMaxFiles;
    static constexpr int kSquares = kMaxSquares;

    constexpr Bitboard128() = default;
    explicit constexpr Bitboard128(Square square)
        : low_(static_cast<std::uint64_t>(index(square) < 64) << (index(square) & 63)),
          high_(static_cast<std::uint64_t>(index(square) >= 64) << (index(square) & 63)) {}

    [[nodiscard]] constexpr bool empty() const { return (low_ | high_) == 0; }
    [[nodiscard]] constexpr bool any() const { return !empty(); }
    [[nodiscard]] constexpr bool has(Square square) const { return (*this & Bitboard128(square)).any(); }
    [[nodiscard]] constexpr int count() const { return std::popcount(low_) + std::popcount(high_); }

    // Which half holds the lowest square is a coin toss, so these avoid branching on it.
    [[nodiscard]] constexpr Square lowest() const {
        const int low = std::countr_zero(low_);
        return static_cast<Square>(low + (std::countr_zero(high_) & -(low >> 6)));
    }
    [[nodiscard]] constexpr Square highest() const {
        const int high = std::countl_zero(high_);
        return static_cast<Square>(127 - high - (std::countl_zero(low_) & -(high >> 6)));
    }
    [[nodiscard]] constexpr Bitboard128 without_lowest() const { return *this & minus_one(); }
    [[nodiscard]] constexpr Bitboard128 through_lowest() const { return *this ^ minus_one(); }

    template <int Offset>
    [[nodiscard]] constexpr Bitboard128 shifted() const {
        if constexpr (Offset >= 64)
            return {0, low_ << (Offset - 64)};
        else if constexpr (Offset > 0)
            return {low_ << Offset, high_ << Offset | low_ >> (64 - Offset)};
        else if constexpr (Offset > -64)
            return {low_ >> -Offset | high_ << (64 + Offset), high_ >> -Offset};
        else
            return {high_ >> (-Offset - 64), 0};
    }

#ifdef FAIRYLAB_PEXT
    [[nodiscard]] std::uint64_t gather(Bitboard128 other) const {
        return _pext_u64(other.low_, low_) | _pext_u64(other.high_, high_) << std::popcount(low_);
    }
    [[nodiscard]] Bitboard128 scatter(std::uint64_t packed) const {
        return {_pdep_u64(packed, low_), _pdep_u64(packed >> std::popcount(low_), high_)};
    }
#endif

    constexpr Bitboard128 operator&(Bitboard128 other) const {
        return {low_ & other.low_, high_ & other.high_};
    }
    constexpr Bitboard128 operator|(Bitboard128 other) const {
        return {low_ | other.low_, high_ | other.high_};
    }
    constexpr Bitboard128 operator^(Bitboard128 other) const {
        return {low_ ^ other.low_, high_ ^ other.high_};
    }
    constexpr Bitboard128 operator~() const {
        return {~low_, ~high_};
    }
    constexpr Bitboard128& operator&=(Bitboard128 other) {
        return *this = *this & other;
    }
    constexpr Bitboard128& operator|=(Bitboard128 other) {
        return *this = *this | other;
    }
    constexpr Bitboard128& operator^=(Bitboard128 other) {
        return *this = *this ^ other;
    }
    constexpr bool operator==(const Bitboard128& other) const {
        return (*this ^ other).empty();
    }

    [[nodiscard]] constexpr SquareIterator<Bitboard128> begin() const {
        return {*this};
    }
    [[nodiscard]] static constexpr std::default_sentinel_t end() {
        return {};
    }

private:
    constexpr Bitboard128(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

    [[nodiscard]] constexpr Bitboard128 minus_one() const {
        return {low_ - 1, high_ - static_cast<std::uint64_t>(low_ == 0)};
    }

    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

template <class Bits, class Value>
using BySquare = EnumArray<Square, Value, Bits::kSquares>;

template <class Bits>
constexpr Square square_at(Coord at) {
    return static_cast<Square>(at.rank * Bits::kStride + at.file);
}

template <class Bits>
constexpr Coord coord_of(Square square) {
    return {index(square) % Bits::kStride, index(square) / Bits::kStride};
}

/// From a square to the one in front of it.
template <class Bits>
constexpr int forward(Color color) {
    return sign(color) * Bits::kStride;
}

template <class Bits>
constexpr bool several(Bits squares) {
    return squares.without_lowest().any();
}

}  // namespace fairylab
