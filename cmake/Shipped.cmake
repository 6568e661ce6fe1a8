# ship_files(OUTPUT file FUNCTION name FOLDER path GLOB pattern... [ALSO file...])
#
# Writes the source of a function that returns the text of each file. A file goes by its path below FOLDER,
# or by its name alone if it is one of ALSO.
function(ship_files)
    cmake_parse_arguments(ARG "" "OUTPUT;FUNCTION;FOLDER" "GLOB;ALSO" ${ARGN})
    set(folder ${PROJECT_SOURCE_DIR}/${ARG_FOLDER})
    list(TRANSFORM ARG_GLOB PREPEND ${folder}/)
    file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${folder} ${ARG_GLOB})
    set(entries "")
    foreach(path IN LISTS paths ARG_ALSO)
        cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY ${folder} OUTPUT_VARIABLE source)
        if(IS_ABSOLUTE ${path})
            cmake_path(GET path FILENAME path)
        endif()
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
        file(READ ${source} text)
        string(APPEND entries "ShippedFile{\"${path}\", R\"shipped(${text})shipped\"sv},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${ARG_OUTPUT} @ONLY CONTENT [[
#include <array>

#include "engine/shipped.hpp"

namespace fairylab {

std::span<const ShippedFile> @ARG_FUNCTION@() {
    using std::string_view_literals::operator""sv;
    static constexpr std::array kFiles{@entries@};
    return kFiles;
}

}  // namespace fairylab
]])
    set_source_files_properties(${ARG_OUTPUT} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings
        SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
