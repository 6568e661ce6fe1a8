#pragma once

#include "engine/endings/table.hpp"
#include "support/files.hpp"

namespace fairylab {

/// `label` says what the table is of, so that no other is taken for it.
void write_table_file(const Path& path, const std::string& label, const EndingTable& table,
                      const ParallelFor& for_each);

/// Refuses a file that is damaged, or has another label.
TablePtr read_table_file(const Path& path, const std::string& label, PositionIndex index,
                         const ParallelFor& for_each);

}  // namespace fairylab
