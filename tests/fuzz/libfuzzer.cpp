// libFuzzer's entry points. FAIRYLAB_PARSER names the parser, and the last argument is the folder of its
// corpus.
#include <algorithm>
#include <cstdlib>

#include "fuzz/parsers.hpp"
#include "support/files.hpp"

namespace {

const fairylab::test::Parser& chosen_parser() {
    static const fairylab::test::Parser chosen = [] {
        const char* name = std::getenv("FAIRYLAB_PARSER");
        for (const fairylab::test::Parser& parser : fairylab::test::fuzzed_parsers()) {
            if (name != nullptr && parser.name == name) return parser;
        }
        throw std::invalid_argument("FAIRYLAB_PARSER must name one of tests/fuzz/parsers.cpp");
    }();
    return chosen;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer fixes these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const fairylab::Path corpus = (*arguments)[*count - 1];
    for (std::size_t i = 0; i < chosen_parser().seeds.size() && is_directory(corpus); ++i)
        fairylab::write_text_file(corpus / ("seed-" + std::to_string(i)), chosen_parser().seeds[i]);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static_cast<void>(chosen_parser().accepts({bytes, bytes + size}));
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
