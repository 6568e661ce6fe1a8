#pragma once

#include "analysis/report/contents.hpp"
#include "engine/shipped.hpp"

namespace fairylab {

/// The files of report/page/, and Chart.js.
std::span<const ShippedFile> page_files();

/// The findings are plain HTML, which reads without scripts. The scripts draw the rest from JSON in the page.
std::string page_of(const ReportContents& contents);

}  // namespace fairylab
