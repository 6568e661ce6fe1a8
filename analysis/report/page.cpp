#include "analysis/report/page.hpp"

#include <algorithm>
#include <map>

#include "analysis/report/report.hpp"
#include "analysis/report/value_table.hpp"
#include "engine/version.hpp"
#include "jobs/plan.hpp"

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

std::string values_html(const ValueTable& table) {
    if (table.rows.empty()) return "";
    std::string html =
        R"(<table class="quoted" aria-label="The values to quote"><thead><tr><th scope="col">Piece</th>)";
    for (const std::string& column : table.columns)
        html += fmt::format(R"(<th scope="col">{}</th>)", html_text(column));
    html += "</tr></thead>\n<tbody>\n";
    for (const auto& [letter, name, cells] : table.rows) {
        html += fmt::format(R"(<tr data-letter="{}"><th scope="row">{}</th>)", html_text({&letter, 1}),
                            html_text(name));
        for (const auto& [value, range] : cells)
            html += fmt::format(R"(<td class="{}"><span>{}</span> <span>{}</span></td>)",
                                std::ranges::any_of(value, is_letter) ? "words" : "figure", html_text(value),
                                range);
        html += "</tr>\n";
    }
    return html + "</tbody></table>\n";
}

/// The script puts the board of the variant with that name before the values.
std::string glance_html(const Json& results, const std::string& variant) {
    std::string table;
    for (const Json& values : results.value("values", Json::array())) {
        if (text_field(values, "variant") == variant) table = values_html(value_table(values));
    }
    return fmt::format("<div class=\"glance\" data-variant=\"{}\">{}</div>\n", html_text(variant), table);
}

std::string findings_html(const ReportContents& contents) {
    if (contents.findings.empty())
        return fmt::format("<article class=\"card\">\n{}<p>There are no findings yet.</p>\n</article>\n",
                           glance_html(contents.results, contents.title));
    std::string html;
    for (const auto& [heading, statements] : contents.findings) {
        html += "<article class=\"card\">\n";
        if (heading != contents.title) html += fmt::format("<h3>{}</h3>\n", html_text(heading));
        html += glance_html(contents.results, heading) + "<dl>\n";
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
    std::string html = recipe.command.empty()
                           ? ""
                           : fmt::format(
                                 "<p id=\"unsaved\">Save this page as report.html, and run this beside "
                                 "it.</p>\n<pre tabindex=\"0\"><code>{}</code></pre>\n",
                                 html_text(recipe.command));
    for (const std::string& note : recipe.notes) html += fmt::format("<p>{}</p>\n", html_text(note));
    return html;
}

}  // namespace

std::string filled_form(std::string_view form, const std::map<std::string_view, std::string>& fillings) {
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

std::string page_of(const ReportContents& contents) {
    const Json data{
        {"results", contents.results}, {"exhibits", contents.exhibits}, {"files", contents.recipe.files}};
    return filled_form(page_file("page.html"), {{"title", html_text(contents.title)},
                                                {"subtitle", html_text(contents.subtitle)},
                                                {"description", html_text(contents.description)},
                                                {"missing", missing_html(contents.missing)},
                                                {"findings", findings_html(contents)},
                                                {"recipe", recipe_html(contents.recipe)},
                                                {"version", html_text(version())},
                                                {"data", script_json(data)}});
}

Json plan_in_report(const Path& file) {
    const std::string page = read_text_file(file);
    return at_place(file.string(), [&] {
        constexpr std::string_view kStart = R"(<script id="data" type="application/json">)";
        const std::size_t start = page.find(kStart);
        if (start == std::string::npos) refuse("it is no report of fairylab's");
        const std::string_view rest = std::string_view(page).substr(start + kStart.size());
        const Json data = parse_json(rest.substr(0, rest.find('<')));
        for (const Json& held : list_field(data, "files")) {
            if (held.is_array() && held.size() == 2 && held[0] == jobs::kPlanFile && held[1].is_string())
                return parse_json(held[1].get<std::string>());
        }
        refuse("this report holds no plan");
    });
}

Report make_report(const Path& folder, Monitor& monitor) {
    const ReportContents contents = contents_of(folder, monitor);
    return {page_of(contents), contents.missing};
}

}  // namespace fairylab
