# Programs that use the installed package as any other project would. The script `run` builds and runs them.
cmake_minimum_required(VERSION 3.22)
project(released CXX)
enable_testing()

find_package(fairylab 0.1 REQUIRED)
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow -Wpedantic -Werror
    -Wno-missing-field-initializers)

function(add_program name library)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE ${library})
    add_test(NAME ${name} COMMAND ${name})
endfunction()

add_program(program fairylab::analysis)
add_program(engine_only fairylab::engine)
add_program(declarations fairylab::analysis)

# The released paths come from the record of the release, so that a row that is lost from the map is noticed.
file(STRINGS declarations.inc paths REGEX "^// [a-z_/]+\\.hpp$")
list(TRANSFORM paths REPLACE "^// " "")
list(TRANSFORM paths REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
file(WRITE ${PROJECT_BINARY_DIR}/every_released_header.hpp ${includes})
target_include_directories(declarations PRIVATE ${PROJECT_BINARY_DIR})

# Release 0.1 has no more than the above, and its programs found Eigen for themselves.
if(NOT TARGET fairylab::fairylab)
    find_package(Eigen3 REQUIRED NO_MODULE)
    target_link_libraries(declarations PRIVATE Eigen3::Eigen)
    return()
endif()

# expect_found(TRUE|FALSE argument...)
function(expect_found expected)
    find_package(fairylab ${ARGN} QUIET PATHS ${CMAKE_PREFIX_PATH} NO_DEFAULT_PATH)
    if((expected AND NOT fairylab_FOUND) OR (fairylab_FOUND AND NOT expected))
        message(SEND_ERROR "find_package(fairylab ${ARGN}) should give ${expected}.")
    endif()
endfunction()

math(EXPR next_minor "${fairylab_VERSION_MINOR} + 1")
set(next ${fairylab_VERSION_MAJOR}.${next_minor})
expect_found(FALSE ${next})
expect_found(FALSE 0.1...<0.2)
expect_found(FALSE COMPONENTS cli)
expect_found(TRUE 0.1...<${next} COMPONENTS support engine stats selfplay tuner analysis fairylab)
expect_found(TRUE ${fairylab_VERSION} EXACT)

add_program(library fairylab::fairylab)
target_compile_definitions(library PRIVATE PACKAGE_VERSION="${fairylab_VERSION}")

add_subdirectory(../../examples examples)
add_test(NAME play COMMAND play)
add_test(NAME measure COMMAND measure)
set_tests_properties(play PROPERTIES PASS_REGULAR_EXPRESSION "Refused: .*Qh4#.*0-1 by checkmate")
set_tests_properties(measure PROPERTIES PASS_REGULAR_EXPRESSION "were drawn.*Elo from tuning: .*Rook in pawns: [0-9]")

# The target `alone` compiles each header with no other of ours, and each released one with the declarations that it held.
file(READ declarations.inc record)
foreach(path IN LISTS paths)
    string(REGEX MATCH "// ${path}\n([^\n]+\n)*" declarations "${record}")
    file(WRITE ${PROJECT_BINARY_DIR}/alone/${path}.cpp "#include \"${path}\"\n#include \"support/json.hpp\"\n"
        "#include \"declarations.hpp\"\nusing namespace fairylab;\nvoid use() {\n${declarations}}\n")
    list(APPEND sources ${PROJECT_BINARY_DIR}/alone/${path}.cpp)
endforeach()
file(GLOB documented RELATIVE ${PROJECT_SOURCE_DIR}/../.. ../../fairylab/*.hpp)
foreach(path IN LISTS documented)
    file(WRITE ${PROJECT_BINARY_DIR}/alone/${path}.cpp "#include <${path}>\n")
    set_source_files_properties(${PROJECT_BINARY_DIR}/alone/${path}.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    list(APPEND sources ${PROJECT_BINARY_DIR}/alone/${path}.cpp)
endforeach()
add_library(alone OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(alone PRIVATE .)
target_compile_options(alone PRIVATE -fsyntax-only)
target_link_libraries(alone PRIVATE fairylab::fairylab)

# Other libraries' headers take most of the compiler's time, so they are read once. The program engine_only and the
# documented headers do without, and so show that they include what they need.
file(WRITE ${PROJECT_BINARY_DIR}/empty.cpp "")
add_library(common OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(common PRIVATE fairylab::fairylab)
target_precompile_headers(common PRIVATE <atomic> <chrono> <filesystem> <functional> <set> <span> <variant>
    <fmt/core.h> <nlohmann/json.hpp>)
foreach(target program declarations library play measure alone)
    target_precompile_headers(${target} REUSE_FROM common)
endforeach()
