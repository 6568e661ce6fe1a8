#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/diagram/difference.hpp"
#include "engine/variant/variant.hpp"

namespace fairylab {

/// That leaves room for a whole web page around the diagram.
inline constexpr std::size_t kLargestDiagramBytes = 2 << 20;

struct ImportedDiagram {
    VariantPtr variant;  ///< it has been loaded from its own `definition_text`
    std::vector<idiagram::Difference> differences;
};

/// Makes the variant `name` of an Interactive Diagram, H. G. Muller's format on The Chess Variant Pages. A
/// refusal begins with `source`, and with the line if one is at fault.
ImportedDiagram import_diagram(std::string_view text, const std::string& source, const std::string& name);

/// The lines that begin a file which was made from a diagram. There are none if nothing differs.
std::string differences_comment(const std::vector<idiagram::Difference>& differences);

}  // namespace fairylab
