# ship_files(OUTPUT pattern...) writes the source of engine/shipped.hpp from files below data/.
function(ship_files output)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/data/)
    file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/data ${ARGN})
    set(entries "")
    foreach(path IN LISTS paths)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/${path})
        file(READ ${PROJECT_SOURCE_DIR}/data/${path} text)
        string(APPEND entries "ShippedFile{\"${path}\", R\"shipped(${text})shipped\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include <array>

#include "engine/shipped.hpp"

std::span<const fairylab::ShippedFile> fairylab::shipped_files() {
    static constexpr std::array kFiles{@entries@};
    return kFiles;
}
]])
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
