# add_layer(NAME [USES layer...] [SOURCES file...] [EXCEPT file...] [LIBRARIES link-argument...])
#
# Makes the library fairylab_NAME from the folder NAME. A layer sees only its own headers and those of
# the layers that it uses, so an include that runs the wrong way does not compile. The project's property
# FAIRYLAB_LAYERS lists the layers, for the install.
function(add_layer name)
    cmake_parse_arguments(ARG "" "" "USES;SOURCES;EXCEPT;LIBRARIES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(REMOVE_ITEM sources "" ${ARG_EXCEPT})
    add_library(fairylab_${name} STATIC ${sources} ${ARG_SOURCES})
    set_property(DIRECTORY APPEND PROPERTY FAIRYLAB_LAYERS ${name})

    set(view ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${view})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
    target_include_directories(fairylab_${name} PUBLIC $<BUILD_INTERFACE:${view}>)

    list(TRANSFORM ARG_USES PREPEND fairylab_)
    target_link_libraries(fairylab_${name} PUBLIC ${ARG_USES} ${ARG_LIBRARIES})
endfunction()
