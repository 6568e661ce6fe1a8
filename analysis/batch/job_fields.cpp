#include "analysis/batch/job_fields.hpp"

#include <algorithm>
#include <set>

#include "selfplay/runs/run.hpp"

namespace fairylab {

std::string JobFields::Part::text() const {
    if (!value.is_string()) refuse("expected text, not {}", quote(compact_text(value)));
    return std::string(trim(value.get_ref<const std::string&>()));
}

JobFields::JobFields(Path path, const std::string& text, const Json& document)
    : path_(std::move(path)), document_(document), lines_(text) {
    for (const std::string& repeated : lines_.repeated()) fail(repeated, "it is given more than once");
}

bool JobFields::with(const std::string& name, const Read& read) {
    known_.push_back(name);
    bool found = false;
    for (auto item = document_.begin(); item != document_.end(); ++item) {
        if (to_lower(item.key()) != name) continue;
        if (found) fail(item.key(), "it is given more than once");
        found = true;
        attempt({item.key(), *item}, read);
    }
    return found;
}

bool JobFields::with_each(const std::string& name, const Read& read) {
    return with(name, [&](const Part& list) { each_of(list, read); });
}

void JobFields::each_of(const Part& list, const Read& read) {
    if (!list.value.is_array()) return attempt(list, read);
    if (list.value.empty()) refuse("the list is empty");
    for (std::size_t i = 0; i < list.value.size(); ++i)
        attempt({fmt::format("{}[{}]", list.path, i), list.value[i]}, read);
}

void JobFields::each_field_of(const Part& object,
                              const std::function<void(const std::string&, const Part&)>& read) {
    if (!object.value.is_object()) refuse("expected an object, not {}", quote(compact_text(object.value)));
    for (auto item = object.value.begin(); item != object.value.end(); ++item)
        attempt({object.path + '.' + item.key(), *item}, [&](const Part& part) { read(item.key(), part); });
}

std::vector<std::uint64_t> JobFields::budgets_in(const Part& list) {
    std::set<std::uint64_t> budgets;
    each_of(list, [&](const Part& part) {
        if (!budgets.insert(whole_number(part.value, 1, kMostNodes)).second)
            refuse("{} is given twice", compact_text(part.value));
    });
    return {budgets.begin(), budgets.end()};
}

void JobFields::attempt(const Part& part, const Read& read) {
    try {
        read(part);
    } catch (const InputError& error) {
        fail(part.path, error.what());
    }
}

void JobFields::fail(const std::string& path, std::string_view cause) {
    const bool is_plain = std::ranges::all_of(path, [](char c) { return c > ' '; }) && path.size() < 80;
    add_error(fmt::format("{}:{}: {}: {}", path_.string(), lines_.line_of(path),
                          is_plain ? path : quote(path), cause));
}

void JobFields::fail_unknown() {
    for (auto item = document_.begin(); item != document_.end(); ++item) {
        if (std::ranges::count(known_, to_lower(item.key())) == 0)
            fail(item.key(), "unknown field" + did_you_mean(item.key(), known_));
    }
}

void JobFields::refuse_if_any_errors() {
    if (errors_.empty()) return;
    if (errors_.size() == 1) refuse("{}", errors_.front());
    const auto line = [&](const std::string& error) {
        return std::atoi(error.c_str() + path_.string().size() + 1);
    };
    std::ranges::stable_sort(errors_, {}, line);
    refuse("the job has {} errors:\n  {}", errors_.size(), join(errors_, "\n  "));
}

}  // namespace fairylab
