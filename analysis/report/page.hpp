#pragma once

#include <map>

#include "analysis/report/contents.hpp"
#include "engine/shipped.hpp"

namespace fairylab {

/// The files of report/page/, and Chart.js.
std::span<const ShippedFile> page_files();

/// Fills each `{{slot}}` in one pass, so that a user's text is never taken for one. A slot with no filling
/// names one of those files.
std::string filled_form(std::string_view form, const std::map<std::string_view, std::string>& fillings);

/// The findings are plain HTML, which reads without scripts. The scripts draw the rest from JSON in the page.
std::string page_of(const ReportContents& contents);

}  // namespace fairylab
