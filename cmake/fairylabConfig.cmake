# find_package(fairylab) gives the library, fairylab::fairylab, and a target for each layer below it, such as
# fairylab::engine. Each brings the layers that it uses.
include(CMakeFindDependencyMacro)

# These two put their version into the names of their types, so no other would link with the libraries.
find_dependency(fmt @fmt_VERSION_MAJOR@...<@next_fmt@)
find_dependency(nlohmann_json @nlohmann_json_VERSION@ EXACT)

find_dependency(ICU COMPONENTS uc)
find_dependency(LibArchive)
find_dependency(PkgConfig)
find_dependency(TBB 2021)
find_dependency(Threads)
find_package(Eigen3 QUIET NO_MODULE)

pkg_check_modules(Zstd QUIET IMPORTED_TARGET libzstd)
if(NOT Zstd_FOUND)
    set(fairylab_FOUND FALSE)
    set(fairylab_NOT_FOUND_MESSAGE "fairylab needs libzstd, which pkg-config did not find.")
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/fairylabTargets.cmake)

foreach(fairylab_component IN LISTS fairylab_FIND_COMPONENTS)
    if(TARGET fairylab::${fairylab_component})
        set(fairylab_${fairylab_component}_FOUND TRUE)
    elseif(fairylab_FIND_REQUIRED_${fairylab_component})
        set(fairylab_FOUND FALSE)
        set(fairylab_NOT_FOUND_MESSAGE "fairylab has no component ${fairylab_component}.")
    endif()
endforeach()
