# find_package(fairylab) gives fairylab::support, ::engine, ::stats, ::selfplay, ::tuner and ::analysis. Each
# brings the layers that it uses.
include(CMakeFindDependencyMacro)

find_dependency(fmt)
find_dependency(nlohmann_json 3.10)
find_dependency(PkgConfig)
find_dependency(TBB 2021)
find_dependency(Threads)

pkg_check_modules(Zstd QUIET IMPORTED_TARGET libzstd)
if(NOT Zstd_FOUND)
    set(fairylab_FOUND FALSE)
    set(fairylab_NOT_FOUND_MESSAGE "fairylab needs libzstd, which pkg-config did not find.")
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/fairylabTargets.cmake)
