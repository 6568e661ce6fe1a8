#pragma once

#include <functional>

#include "support/json.hpp"
#include "support/json_lines.hpp"

namespace fairylab {

/// The fields of a job file. What a reader refuses is noted with its line, and the reading goes on.
class JobFields {
public:
    /// A value with its path in the file.
    struct Part {
        [[nodiscard]] std::string text() const;

        std::string path;
        const Json& value;
    };

    using Read = std::function<void(const Part&)>;

    /// The document must outlive this.
    JobFields(Path path, const std::string& text, const Json& document);

    /// Both return whether the job has that field.
    bool with(const std::string& name, const Read& read);
    bool with_each(const std::string& name, const Read& read);

    /// A lone value stands for a list of one.
    void each_of(const Part& list, const Read& read);

    void each_field_of(const Part& object, const std::function<void(const std::string&, const Part&)>& read);

    /// Reads counts of nodes, and puts them in rising order.
    std::vector<std::uint64_t> budgets_in(const Part& list);

    void attempt(const Part& part, const Read& read);
    void fail(const std::string& path, std::string_view cause);

    /// Notes an error that has its file and line already.
    void add_error(std::string error) { errors_.push_back(std::move(error)); }

    [[nodiscard]] int line_of(const Part& part) const { return lines_.line_of(part.path); }

    /// Fails each field that no reader has asked for.
    void fail_unknown();

    void refuse_if_any_errors();

private:
    Path path_;
    const Json& document_;
    JsonLines lines_;
    std::vector<std::string> known_;
    std::vector<std::string> errors_;
};

}  // namespace fairylab
