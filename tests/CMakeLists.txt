find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/data/format-1/folders.tar.xz)
add_executable(fairylab_tests helpers.cpp ${sources})
target_include_directories(fairylab_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fairylab_tests PRIVATE fairylab_cli Eigen3::Eigen GTest::gmock GTest::gtest_main)
target_compile_definitions(fairylab_tests PRIVATE
    FAIRYLAB_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
    FAIRYLAB_OLD_FOLDERS="${CMAKE_CURRENT_BINARY_DIR}/folders"
    FAIRYLAB_PROGRAM="$<TARGET_FILE:fairylab>"
    FAIRYLAB_SANITIZED=$<BOOL:${FAIRYLAB_SANITIZE}>)
# The time goes into the libraries under test, so optimising the tests only slows the build.
target_compile_options(fairylab_tests PRIVATE -O0)
add_dependencies(fairylab_tests fairylab)
gtest_discover_tests(fairylab_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

add_executable(tuner_benchmark bench/tuner_benchmark.cpp)
target_link_libraries(tuner_benchmark PRIVATE fairylab_tuner Eigen3::Eigen)
target_compile_options(tuner_benchmark PRIVATE -O1)

# In joined sources, GCC takes each test's fixture for one that a header shares.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(fairylab_tests PRIVATE -Wno-subobject-linkage)
endif()
