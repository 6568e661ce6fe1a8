#include "lab/page.hpp"

#include <algorithm>

#include "analysis/report/page.hpp"

namespace fairylab::lab {
namespace {

/// A slot names a file of the lab's, or else one of the report's.
std::string joined_file(std::string_view name) {
    std::map<std::string_view, std::string> own;
    for (const ShippedFile& file : lab_files()) own.emplace(file.path, file.text);
    return filled_form(own.at(name), own);
}

}  // namespace

std::optional<PageFile> served_file(std::string_view name) {
    constexpr const char* kScript = "text/javascript; charset=utf-8";
    if (name.empty()) return PageFile{joined_file("lab.html"), "text/html; charset=utf-8"};
    if (name == "lab.css") return PageFile{joined_file(name), "text/css; charset=utf-8"};
    if (name == "lab.js") return PageFile{joined_file(name), kScript};
    if (name == "chart.js") return PageFile{filled_form("{{chart.min.js}}", {}), kScript};
    return std::nullopt;
}

}  // namespace fairylab::lab
