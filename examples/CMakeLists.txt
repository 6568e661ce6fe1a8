cmake_minimum_required(VERSION 3.22)
project(examples CXX)
find_package(fairylab 0.2 REQUIRED)

foreach(example play measure)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE fairylab::fairylab)
endforeach()
