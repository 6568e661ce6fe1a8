cmake_minimum_required(VERSION 3.22)
project(fairylab VERSION 0.2.0 LANGUAGES CXX DESCRIPTION "Piece values, balance and openings of chess variants")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(FAIRYLAB_TESTS "Build the tests" ON)

find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive 3.6 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
# Debian describes cpp-httplib to pkg-config, and conda-forge to CMake.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
    pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
    add_library(httplib::httplib ALIAS PkgConfig::Httplib)
endif()
find_file(FAIRYLAB_CHART_JS chart.min.js PATHS ENV CONDA_PREFIX
    PATH_SUFFIXES share/javascript/chart.js lib/node_modules/chart.js/dist DOC "Chart.js 3, for the reports")
if(NOT FAIRYLAB_CHART_JS)
    message(FATAL_ERROR "Chart.js 3 was not found. Install libjs-chart.js, run `npm install -g chart.js@3`, "
        "or give the path of chart.min.js as -DFAIRYLAB_CHART_JS=FILE.")
endif()

include(cmake/Compiler.cmake)
include(cmake/Core.cmake)
include(cmake/Layers.cmake)
include(cmake/Shipped.cmake)

ship_files(OUTPUT ${PROJECT_BINARY_DIR}/shipped.cpp FUNCTION shipped_files
    FOLDER data GLOB bench.ini bench.txt polyglot-keys.txt books/*.json models/*.json results/chess-balance.json variants/*.ini weights/*.json)
ship_files(OUTPUT ${PROJECT_BINARY_DIR}/page_files.cpp FUNCTION page_files
    FOLDER analysis/report/page GLOB *.html *.css *.js ALSO ${FAIRYLAB_CHART_JS})
ship_files(OUTPUT ${PROJECT_BINARY_DIR}/lab_files.cpp FUNCTION lab_files FOLDER lab/page GLOB *.html *.css *.js)

add_layer(support LIBRARIES PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE ICU::uc LibArchive::LibArchive PkgConfig::Zstd)
add_core(fairylab_core)
add_layer(engine USES support EXCEPT ${core_sources} SOURCES $<TARGET_OBJECTS:fairylab_core> ${PROJECT_BINARY_DIR}/shipped.cpp)
add_layer(stats USES support LIBRARIES PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen>)
add_layer(selfplay USES engine stats LIBRARIES PUBLIC TBB::tbb)
add_layer(jobs USES selfplay)
add_layer(tuner USES jobs LIBRARIES PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
add_layer(analysis USES tuner SOURCES ${PROJECT_BINARY_DIR}/page_files.cpp)
add_layer(fairylab USES analysis)
add_layer(lab USES analysis SOURCES ${PROJECT_BINARY_DIR}/lab_files.cpp LIBRARIES PRIVATE httplib::httplib)
add_layer(cli USES lab LIBRARIES PRIVATE Boost::program_options)
target_compile_definitions(fairylab_engine PRIVATE FAIRYLAB_VERSION="${PROJECT_VERSION}")

# Only the engine's core and the tuner gain from more than -O1, and the rest builds much sooner so.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    foreach(layer support engine stats selfplay jobs analysis fairylab lab cli)
        target_compile_options(fairylab_${layer} PRIVATE -O1)
    endforeach()
endif()

# This file is little but a call of Eigen's Cholesky factor, which under the sanitizers would outlast all the games.
# Eigen must still allocate there as it does under the sanitizers, since other files free what it makes.
if(FAIRYLAB_SANITIZE)
    set_source_files_properties(tuner/texel/minimise.cpp PROPERTIES
        COMPILE_OPTIONS "-O2;-fno-sanitize=all" COMPILE_DEFINITIONS EIGEN_MALLOC_ALREADY_ALIGNED=0
        SKIP_UNITY_BUILD_INCLUSION ON)
endif()

include(cmake/Profile.cmake)

add_library(fairylab_main OBJECT cli/main.cpp)
target_link_libraries(fairylab_main PRIVATE fairylab_cli)
add_program(fairylab fairylab_core)

# A portable program hands over to this twin as it starts, if the processor can run it.
if(FAIRYLAB_PORTABLE AND NOT FAIRYLAB_SANITIZE AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_core(fairylab_fast_core)
    target_compile_options(fairylab_fast_core PRIVATE -march=x86-64-v3 -DFAIRYLAB_PEXT)
    add_program(fairylab-x86-64-v3 fairylab_fast_core)
    add_dependencies(fairylab fairylab-x86-64-v3)
    target_compile_definitions(fairylab_cli PRIVATE FAIRYLAB_HAS_FAST_TWIN)
    install(TARGETS fairylab-x86-64-v3)
endif()
add_custom_command(TARGET fairylab POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink fairylab $<TARGET_FILE_DIR:fairylab>/fairylab-uci)

include(cmake/Install.cmake)

if(FAIRYLAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
