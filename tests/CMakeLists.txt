find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp reference/*.cpp)
file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/data/format-1/folders.tar.xz)
add_library(test_objects OBJECT helpers.cpp fuzz/parsers.cpp ${sources})
target_include_directories(test_objects PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_objects PUBLIC fairylab_cli Eigen3::Eigen httplib::httplib GTest::gmock GTest::gtest_main)
target_compile_definitions(test_objects PRIVATE
    FAIRYLAB_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
    FAIRYLAB_OLD_FOLDERS="${CMAKE_CURRENT_BINARY_DIR}/folders"
    FAIRYLAB_PROGRAM="${PROJECT_BINARY_DIR}/fairylab"
    FAIRYLAB_SANITIZED=$<BOOL:${FAIRYLAB_SANITIZE}>)
find_library(GAVIOTA gaviotatb)
if(GAVIOTA AND EXISTS /usr/share/gaviotatb)
    target_link_libraries(test_objects PUBLIC ${GAVIOTA})
    target_compile_definitions(test_objects PRIVATE FAIRYLAB_HAS_GAVIOTA)
endif()
# The time goes into the libraries under test, so optimising the tests only slows the build.
target_compile_options(test_objects PRIVATE -O0)

# The linker keeps the first copy of each inline function, so the libraries' optimised ones go first.
add_executable(fairylab_tests $<TARGET_OBJECTS:fairylab_core> $<TARGET_OBJECTS:fairylab_engine> $<TARGET_OBJECTS:fairylab_tuner>
    $<TARGET_OBJECTS:fairylab_analysis> $<TARGET_OBJECTS:fairylab_support> $<TARGET_OBJECTS:fairylab_selfplay>
    $<TARGET_OBJECTS:fairylab_stats>)
target_link_libraries(fairylab_tests PRIVATE test_objects)
set_target_properties(fairylab_tests PROPERTIES LINKER_LANGUAGE CXX)
add_dependencies(fairylab_tests fairylab)

include(labels.cmake)

foreach(benchmark network_benchmark tuner_benchmark)
    add_executable(${benchmark} bench/${benchmark}.cpp)
    target_link_libraries(${benchmark} PRIVATE fairylab_tuner Eigen3::Eigen)
    target_compile_options(${benchmark} PRIVATE -O1)
endforeach()

if(FAIRYLAB_FUZZ)
    add_executable(fuzzer fuzz/libfuzzer.cpp fuzz/parsers.cpp)
    target_include_directories(fuzzer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(fuzzer PRIVATE FAIRYLAB_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
    target_link_libraries(fuzzer PRIVATE fairylab_lab -fsanitize=fuzzer)
endif()

# In joined sources, GCC takes each test's fixture for one that a header shares.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(test_objects PRIVATE -Wno-subobject-linkage)
endif()
