#include "tuner/network/samples.hpp"

#include <cmath>

#include <oneapi/tbb/parallel_for.h>

#include "support/large_array.hpp"

namespace fairylab {

void NetworkSample::append(SampleBlock& block, const ObservedPosition& seen, double target) {
    const std::span<const Input> inputs = seen.inputs.all();
    block.insert(block.end(),
                 {static_cast<std::uint16_t>(inputs.size()), seen.head,
                  static_cast<std::uint16_t>(std::clamp(seen.linear_score, -INT16_MAX, INT16_MAX)),
                  static_cast<std::uint16_t>(std::lround(target * UINT16_MAX))});
    block.insert(block.end(), inputs.begin(), inputs.end());
}

PackedSamples::PackedSamples(const SampleBlock& block) {
    const NetworkSample end(block.data() + block.size());
    std::vector<std::uint8_t> holders(std::numeric_limits<Input>::max() + 1);
    std::vector<NetworkSample> run;
    const auto is_common = [&](Input input) { return holders[input] == run.size(); };
    for (NetworkSample next(block.data()); next != end; ++runs, samples += run.size()) {
        for (run.clear(); next != end && run.size() < SampleRun::kLongest; next = next.next()) {
            for (const Input input : run.emplace_back(next).inputs()) ++holders[input];
        }
        const std::size_t start = words.size();
        words.resize(start + 2);
        std::ranges::copy_if(run.front().inputs(), std::back_inserter(words), is_common);
        const std::size_t common = words.size() - start - 2;
        for (const NetworkSample sample : run) {
            words.push_back(static_cast<std::uint16_t>(sample.inputs().size() - common));
            words.insert(words.end(), sample.words() + 1, sample.inputs().data());
            std::ranges::remove_copy_if(sample.inputs(), std::back_inserter(words), is_common);
        }
        words[start] = static_cast<std::uint16_t>(words.size() - start);
        words[start + 1] = static_cast<std::uint16_t>(common);
        for (const NetworkSample sample : run) {
            for (const Input input : sample.inputs()) holders[input] = 0;
        }
    }
}

std::vector<SampleRun> runs_of(std::span<const std::uint16_t> packed_words) {
    std::vector<SampleRun> runs;
    for (const std::uint16_t* words = packed_words.data(); words != std::to_address(packed_words.end());)
        words = runs.emplace_back(words).past_last().words();
    return runs;
}

SampleFile::SampleFile(const Path& path)
    : writer_(File::for_sole_appending(path)), reader_(File::for_reading(path)) {
    writer_.truncate(0);
    remove(path);
}

void SampleFile::add(const PackedSamples& block) {
    if (block.samples == 0) return;
    stretches_.push_back({writer_.size(), static_cast<std::uint32_t>(block.words.size()),
                          static_cast<std::uint32_t>(block.runs)});
    writer_.append({reinterpret_cast<const char*>(block.words.data()), std::span(block.words).size_bytes()});
    size_ += block.samples;
    runs_ += block.runs;
}

void SampleFile::stream(Random& random, const std::function<void(std::span<const SampleRun>)>& visit) const {
    // That is thousands of games, so a batch has few samples of any one.
    constexpr std::size_t kBufferedWords = 6 << 20;
    struct Loaded {
        std::uint64_t offset;
        std::span<std::uint16_t> words;
        std::size_t first_run;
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
    std::vector<SampleRun> runs;
    for (auto next = order.begin(); next != order.end();) {
        std::vector<Loaded> loaded;
        std::size_t count = 0;
        for (std::span room(buffer); next != order.end() && next->words <= room.size(); ++next) {
            loaded.push_back({next->offset, room.first(next->words), count});
            room = room.subspan(next->words);
            count += next->runs;
        }
        runs.resize(count, SampleRun(nullptr));
        tbb::parallel_for(std::size_t{0}, loaded.size(), [&](std::size_t i) {
            const auto& [offset, words, first_run] = loaded[i];
            reader_.read_at(offset, {reinterpret_cast<char*>(words.data()), words.size_bytes()});
            std::ranges::copy(runs_of(words), &runs[first_run]);
        });
        random.shuffle(runs);
        visit(runs);
    }
}

}  // namespace fairylab
