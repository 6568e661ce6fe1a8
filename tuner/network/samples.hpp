#pragma once

#include <functional>

#include "engine/network/observer.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace fairylab {

/// Samples, one after another, in 16-bit words.
using SampleBlock = std::vector<std::uint16_t>;

/// One position to learn from. It is a view into such words.
class NetworkSample {
public:
    /// `target` is the expected score of the side to move.
    static void append(SampleBlock& block, const ObservedPosition& seen, double target);

    explicit NetworkSample(const std::uint16_t* words) : words_(words) {}

    [[nodiscard]] Input head() const { return words_[1]; }
    [[nodiscard]] float linear_logit() const {
        return static_cast<float>(static_cast<std::int16_t>(words_[2])) /
               static_cast<float>(kCentipawnsPerLogit);
    }
    [[nodiscard]] float target() const { return static_cast<float>(words_[3]) / UINT16_MAX; }
    [[nodiscard]] std::span<const Input> inputs() const { return {words_ + kHeadWords, words_[0]}; }

    [[nodiscard]] const std::uint16_t* words() const { return words_; }
    [[nodiscard]] NetworkSample next() const { return NetworkSample(std::to_address(inputs().end())); }
    bool operator==(const NetworkSample&) const = default;

private:
    static constexpr int kHeadWords = 4;

    const std::uint16_t* words_;
};

/// A few samples in a row. Those of one game have most of their inputs in common, so these are stored, summed
/// and learnt once, and each sample lists only the rest. It is a view into a PackedSamples.
class SampleRun {
public:
    static constexpr std::size_t kLongest = 4;

    explicit SampleRun(const std::uint16_t* words) : words_(words) {}

    [[nodiscard]] std::span<const Input> common_inputs() const { return {words_ + 2, words_[1]}; }
    [[nodiscard]] NetworkSample first() const { return NetworkSample(words_ + 2 + words_[1]); }
    [[nodiscard]] NetworkSample past_last() const { return NetworkSample(words_ + words_[0]); }
    [[nodiscard]] const std::uint16_t* words() const { return words_; }

private:
    const std::uint16_t* words_;
};

/// A block as runs.
struct PackedSamples {
    explicit PackedSamples(const SampleBlock& block);

    std::vector<std::uint16_t> words;
    std::size_t runs = 0;
    std::size_t samples = 0;
};

std::vector<SampleRun> runs_of(std::span<const std::uint16_t> packed_words);

/// Any number of samples, in a scratch file that leaves no trace.
class SampleFile {
public:
    explicit SampleFile(const Path& path);

    void add(const PackedSamples& block);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] std::uint64_t runs() const { return runs_; }

    /// Visits every run once, in a random order, and as many at a time as a bounded buffer holds.
    void stream(Random& random, const std::function<void(std::span<const SampleRun>)>& visit) const;

private:
    struct Stretch {
        std::uint64_t offset;
        std::uint32_t words;
        std::uint32_t runs;
    };

    File writer_;
    File reader_;
    std::vector<Stretch> stretches_;
    std::uint64_t size_ = 0;
    std::uint64_t runs_ = 0;
};

}  // namespace fairylab
