#include "tuner/network/samples.hpp"

#include <cmath>

#include <oneapi/tbb/parallel_for.h>

#include "support/large_array.hpp"
#include "support/line_stream.hpp"

namespace fairylab {

void NetworkSample::append(SampleBlock& block, const ObservedPosition& seen, double target) {
    const std::span<const Input> inputs = seen.inputs.all();
    block.insert(block.end(),
                 {static_cast<std::uint16_t>(inputs.size()), seen.head,
                  static_cast<std::uint16_t>(std::clamp(seen.linear_score, -INT16_MAX, INT16_MAX)),
                  static_cast<std::uint16_t>(std::lround(target * UINT16_MAX))});
    block.insert(block.end(), inputs.begin(), inputs.end());
}

std::vector<NetworkSample> samples_of(std::span<const std::uint16_t> block) {
    std::vector<NetworkSample> samples;
    for (const std::uint16_t* words = block.data(); words != block.data() + block.size();)
        words = std::to_address(samples.emplace_back(words).inputs().end());
    return samples;
}

SampleFile::Packed::Packed(const SampleBlock& block)
    : frame(
          compress_line({reinterpret_cast<const char*>(block.data()), block.size() * sizeof(std::uint16_t)})),
      words(block.size()),
      samples(samples_of(block).size()) {}

SampleFile::SampleFile(const Path& path)
    : writer_(File::for_sole_appending(path)), reader_(File::for_reading(path)) {
    writer_.truncate(0);
    remove(path);
}

void SampleFile::add(const Packed& block) {
    if (block.samples == 0) return;
    stretches_.push_back({writer_.size(), static_cast<std::uint32_t>(block.frame.size()),
                          static_cast<std::uint32_t>(block.words),
                          static_cast<std::uint32_t>(block.samples)});
    writer_.append(block.frame);
    size_ += block.samples;
}

void SampleFile::stream(Random& random, const std::function<void(std::span<const NetworkSample>)>& visit) {
    // That is thousands of games, so a batch has few samples of any one.
    constexpr std::size_t kBufferedWords = 12 << 20;
    struct Loaded {
        std::string frame;
        std::span<std::uint16_t> words;
        std::size_t first_sample;
    };
    std::vector<Stretch> order = stretches_;
    random.shuffle(order);
    std::size_t all_words = 0;
    std::size_t most_words = 0;
    for (const Stretch& stretch : order) {
        all_words += stretch.words;
        most_words = std::max<std::size_t>(most_words, stretch.words);
    }
    LargeArray<std::uint16_t> buffer(std::min(all_words, std::max(kBufferedWords, most_words)));
    std::vector<NetworkSample> samples;
    for (auto next = order.begin(); next != order.end();) {
        std::vector<Loaded> loaded;
        std::size_t count = 0;
        for (std::span room(buffer); next != order.end() && next->words <= room.size(); ++next) {
            reader_.seek(next->offset);
            reader_.read(
                loaded.emplace_back(Loaded{std::string(next->bytes, '\0'), room.first(next->words), count})
                    .frame);
            room = room.subspan(next->words);
            count += next->samples;
        }
        samples.resize(count, NetworkSample(nullptr));
        tbb::parallel_for(std::size_t{0}, loaded.size(), [&](std::size_t i) {
            const auto& [frame, words, first_sample] = loaded[i];
            decompress_line(frame, {reinterpret_cast<char*>(words.data()), words.size_bytes()});
            std::ranges::copy(samples_of(words), &samples[first_sample]);
        });
        random.shuffle(samples);
        visit(samples);
    }
}

}  // namespace fairylab
