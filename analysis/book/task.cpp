#include "analysis/book/task.hpp"

#include "analysis/book/lines.hpp"
#include "engine/book/book_file.hpp"
#include "engine/version.hpp"

namespace fairylab {

jobs::Task book_task(const jobs::Store& folder, const BookEffort& effort, std::function<Weights()> weights) {
    const std::string name = fmt::format("book-{}-{}", effort.nodes, effort.positions);
    const Path file = folder / (name + ".json");
    const auto read = [](const Path& book) { read_book_file(book); };
    return {.stem = folder / name,
            .result = jobs::answer_with("main_lines", folder / (name + ".lines.json")),
            .work = {{.path = file, .check = read, .is_needed = true}},
            .nodes = effort.nodes,
            .positions = effort.positions,
            .run = [=, weights = std::move(weights)](Monitor& monitor) {
                if (const auto damage = jobs::damage_of(file, [&] { read(file); }); damage && exists(file))
                    jobs::discard(file, *damage, monitor);
                // A book that has begun knows its engine, and refuses another only if it has to grow.
                if (!exists(file)) folder.admit(this_engine(), monitor);
                const Book book = grow_book({weights(), effort, file, folder.mixes_engines()}, monitor);
                Json json{{"format", 1}, {"path", folder.within_root(file)}};
                json.update(to_json(book, Game(book.variant()), kUsualMainLines));
                json.erase("variant");  // a task serves its rules under any name
                return pretty_text(json);
            }};
}

std::string book_summary(const BookEffort& effort) {
    return fmt::format("Opening book: {} positions, at {} nodes a search", effort.positions, effort.nodes);
}

Json to_json(const BookEffort& effort) {
    return {{"positions", effort.positions}, {"nodes", effort.nodes}};
}

BookEffort book_effort_from_json(const Json& json) {
    return {integer_field<std::uint64_t>(json, "positions", 1, Book::kMostPositions),
            integer_field<std::uint64_t>(json, "nodes", 1, kMostNodes)};
}

}  // namespace fairylab
