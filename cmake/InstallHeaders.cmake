# Runs during `cmake --install`, and lays out include/fairylab:
#
#   board.hpp, ...    the documented headers, from the folder fairylab
#   detail/           the layers' own headers, and those of the folder released
#   engine/, ...      a forwarding header at each path of release 0.1
#
# They include each other by relative paths, so the layers' present paths need no place on a program's include
# path, and the documented headers never reach a released name.
cmake_policy(VERSION 3.22)

# Sets `up` to the way from a header's folder to include/fairylab.
function(find_way_up header)
    string(REGEX REPLACE "[^/]+$" "" folder ${header})
    string(REGEX REPLACE "[^/]+" ".." up "${folder}")
    set(up "${up}" PARENT_SCOPE)
endfunction()

function(copy_header source target)
    find_way_up(${target})
    file(READ ${source} text)
    string(REPLACE "#include \"" "#include \"${up}detail/" text "${text}")
    string(REPLACE "detail/fairylab/" "" text "${text}")
    file(WRITE ${stage}/${target} "${text}")
endfunction()

# Reads the rows `PATH: WORD...` of a file. Sets NAME to the paths, and NAME_PATH to each row's words.
function(read_rows name file)
    file(STRINGS ${file} rows REGEX "^[^#]")
    foreach(row IN LISTS rows)
        string(REGEX MATCHALL "[^: ]+" words "${row}")
        list(POP_FRONT words path)
        list(APPEND paths ${path})
        set(${name}_${path} ${words} PARENT_SCOPE)
    endforeach()
    set(${name} ${paths} PARENT_SCOPE)
endfunction()

function(write_forwarder path)
    find_way_up(${path})
    set(text "// A header of release 0.1. New programs should use <fairylab/fairylab.hpp>.\n#pragma once\n\n")
    foreach(header IN LISTS included_${path})
        string(REGEX REPLACE "^[^<].*" "\"${up}\\0\"" header ${header})
        string(APPEND text "#include ${header}\n")
    endforeach()
    string(MAKE_C_IDENTIFIER FAIRYLAB_FORWARDS_${path} section)
    string(TOUPPER ${section} section)
    foreach(header IN LISTS released_${path})
        if(NOT EXISTS ${stage}/detail/${header})
            message(FATAL_ERROR "released/headers.txt forwards ${path} to ${header}, which is not installed.")
        endif()
        set(line "#include \"${up}detail/${header}\"\n")
        if(header STREQUAL "released/names.hpp")
            set(line "#define ${section}\n${line}#undef ${section}\n")
        endif()
        string(APPEND text "${line}")
    endforeach()
    file(WRITE ${stage}/${path} "${text}")
endfunction()

# The headers are written in the folder `stage`, and installed from there.
function(install_headers root layers stage destination)
    file(REMOVE_RECURSE ${stage})
    foreach(folder IN LISTS layers ITEMS released)
        file(GLOB_RECURSE headers RELATIVE ${root} ${root}/${folder}/*.hpp)
        foreach(header IN LISTS headers)
            string(REGEX REPLACE "^detail/fairylab/" "" target detail/${header})
            copy_header(${root}/${header} ${target})
        endforeach()
    endforeach()
    read_rows(released ${root}/released/headers.txt)
    read_rows(included ${root}/released/includes.txt)
    foreach(path IN LISTS released)
        write_forwarder(${path})
    endforeach()

    cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
    file(INSTALL ${stage}/ DESTINATION ${destination} NO_SOURCE_PERMISSIONS)
    file(REMOVE_RECURSE ${stage})
    set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()
