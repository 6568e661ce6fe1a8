#include "analysis/report/page.hpp"

#include <algorithm>
#include <map>

#include "analysis/report/report.hpp"
#include "engine/version.hpp"

namespace fairylab {
namespace {

std::string html_text(std::string_view text) {
    std::string html;
    for (const char c : text) {
        const bool is_markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
        html += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string{c};
    }
    return html;
}

/// JSON has `<` only within strings, and without it no text can end the script or open a comment in it.
std::string script_json(const Json& json) {
    std::string text;
    for (const char c : compact_text(json)) {
        if (c == '<') {
            text += "\\u003c";
        } else {
            text += c;
        }
    }
    return text;
}

std::string_view page_file(std::string_view name) {
    return std::ranges::find(page_files(), name, &ShippedFile::path)->text;
}

/// In one pass, so that a user's text is never taken for a slot. A slot with no filling names a file.
std::string filled(std::string_view form, const std::map<std::string_view, std::string>& fillings) {
    std::string page;
    for (auto open = form.find("{{"); open != std::string_view::npos; open = form.find("{{")) {
        const auto close = form.find("}}", open);
        const std::string_view slot = form.substr(open + 2, close - open - 2);
        page.append(form.substr(0, open))
            .append(fillings.contains(slot) ? fillings.at(slot) : page_file(slot));
        form.remove_prefix(close + 2);
    }
    return page.append(form);
}

std::string findings_html(const ReportContents& contents) {
    if (contents.findings.empty()) return "<p>There are no findings yet.</p>\n";
    std::string html;
    for (const auto& [heading, statements] : contents.findings) {
        html += "<article class=\"card\">\n";
        if (heading != contents.title) html += fmt::format("<h3>{}</h3>\n", html_text(heading));
        html += "<dl>\n";
        for (const auto& [topic, text] : statements)
            html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", html_text(topic), html_text(text));
        html += "</dl>\n</article>\n";
    }
    return html;
}

std::string missing_html(std::span<const std::string> missing) {
    constexpr std::size_t kMostUnfolded = 8;
    if (missing.empty()) return "";
    std::string html = fmt::format(
        "<details id=\"missing\" class=\"card notice\"{}>\n<summary>Missing from this report "
        "({})</summary>\n<ul>\n",
        missing.size() <= kMostUnfolded ? " open" : "", missing.size());
    for (const std::string& part : missing) html += fmt::format("<li>{}</li>\n", html_text(part));
    return html + "</ul>\n</details>\n";
}

std::string recipe_html(const Recipe& recipe) {
    std::string html = recipe.command.empty() ? ""
                                              : fmt::format("<pre tabindex=\"0\"><code>{}</code></pre>\n",
                                                            html_text(recipe.command));
    for (const std::string& note : recipe.notes) html += fmt::format("<p>{}</p>\n", html_text(note));
    return html;
}

}  // namespace

std::string page_of(const ReportContents& contents) {
    const Json data{
        {"results", contents.results}, {"exhibits", contents.exhibits}, {"files", contents.recipe.files}};
    return filled(page_file("page.html"), {{"title", html_text(contents.title)},
                                           {"subtitle", html_text(contents.subtitle)},
                                           {"description", html_text(contents.description)},
                                           {"missing", missing_html(contents.missing)},
                                           {"findings", findings_html(contents)},
                                           {"recipe", recipe_html(contents.recipe)},
                                           {"version", html_text(version())},
                                           {"data", script_json(data)}});
}

Report make_report(const Path& folder, Monitor& monitor) {
    const ReportContents contents = contents_of(folder, monitor);
    return {page_of(contents), contents.missing};
}

}  // namespace fairylab
