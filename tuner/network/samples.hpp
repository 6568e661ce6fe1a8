#pragma once

#include <functional>

#include "engine/network/observer.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace fairylab {

/// Samples, one after another, in 16-bit words.
using SampleBlock = std::vector<std::uint16_t>;

/// One position to learn from. It is a view into a SampleBlock.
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

private:
    static constexpr int kHeadWords = 4;

    const std::uint16_t* words_;
};

std::vector<NetworkSample> samples_of(std::span<const std::uint16_t> block);

/// Any number of samples, in a scratch file that leaves no trace.
class SampleFile {
public:
    /// A block as it is stored. Any thread may make one.
    struct Packed {
        explicit Packed(const SampleBlock& block);

        std::string frame;
        std::size_t words;
        std::size_t samples;
    };

    explicit SampleFile(const Path& path);

    void add(const Packed& block);

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Visits every sample once, in a random order, and as many at a time as a bounded buffer holds.
    void stream(Random& random, const std::function<void(std::span<const NetworkSample>)>& visit);

private:
    struct Stretch {
        std::uint64_t offset;
        std::uint32_t bytes;
        std::uint32_t words;
        std::uint32_t samples;
    };

    File writer_;
    File reader_;
    std::vector<Stretch> stretches_;
    std::uint64_t size_ = 0;
};

}  // namespace fairylab
