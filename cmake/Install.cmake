# What `cmake --install` puts in place, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(share ${CMAKE_INSTALL_DATADIR})

install(TARGETS fairylab)
install(FILES $<TARGET_FILE_DIR:fairylab>/fairylab-uci TYPE BIN)

add_custom_command(OUTPUT fairylab.1 COMMAND fairylab man > fairylab.1 DEPENDS fairylab)
add_custom_target(man_page ALL DEPENDS fairylab.1)
install(FILES ${PROJECT_BINARY_DIR}/fairylab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(FILES cli/completion/fairylab.bash DESTINATION ${share}/bash-completion/completions RENAME fairylab)
install(FILES cli/completion/fairylab.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _fairylab)
install(FILES cli/completion/fairylab.fish DESTINATION ${share}/fish/vendor_completions.d)

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(DIRECTORY data/books data/jobs data/results data/variants DESTINATION ${share}/fairylab)

file(READ LICENSE licence)
file(CONFIGURE OUTPUT copyright @ONLY CONTENT [[
@licence@
The program holds a copy of Chart.js, for its reports and its lab. That is copyright of the Chart.js Contributors, and is
under the same MIT licence.
]])
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)

# The libraries. The layers of the command line and of the lab are not among them.
get_directory_property(layers FAIRYLAB_LAYERS)
list(REMOVE_ITEM layers cli lab)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/fairylab)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/fairylab)
foreach(layer IN LISTS layers)
    set_target_properties(fairylab_${layer} PROPERTIES EXPORT_NAME ${layer})
    add_library(fairylab::${layer} ALIAS fairylab_${layer})
    install(TARGETS fairylab_${layer} EXPORT fairylab INCLUDES DESTINATION ${headers})
endforeach()
target_include_directories(fairylab_fairylab INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(SCRIPT cmake/InstallHeaders.cmake
    CODE "install_headers([[${PROJECT_SOURCE_DIR}]] [[${layers}]] [[${PROJECT_BINARY_DIR}/headers]] [[${headers}]])")

# The headers' inline code must be compiled as the libraries' was. The instruction set also decides how Eigen
# allocates, so a vector could not otherwise be made on one side and freed on the other.
target_compile_features(fairylab_support INTERFACE cxx_std_20)
target_compile_options(fairylab_support INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
if(FAIRYLAB_HAS_V3 AND NOT FAIRYLAB_PORTABLE)
    target_compile_options(fairylab_engine INTERFACE $<INSTALL_INTERFACE:-march=x86-64-v3>)
    set(processor_note "\nThis build needs a processor with AVX2 and BMI2.")
endif()
if(FAIRYLAB_USES_PEXT)
    target_compile_definitions(fairylab_engine INTERFACE $<INSTALL_INTERFACE:FAIRYLAB_PEXT>)
endif()
if(FAIRYLAB_SANITIZE)
    target_link_options(fairylab_support INTERFACE "$<INSTALL_INTERFACE:-fsanitize=address,undefined>")
endif()
# Only a few of the tuner's headers include Eigen, so a program gets it if it is there.
target_link_libraries(fairylab_tuner INTERFACE $<INSTALL_INTERFACE:$<TARGET_NAME_IF_EXISTS:Eigen3::Eigen>>)

# Every release keeps the earlier ones' programs working, so it serves a request for any of them.
install(EXPORT fairylab NAMESPACE fairylab:: FILE fairylabTargets.cmake DESTINATION ${package})
write_basic_package_version_file(fairylabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
math(EXPR next_fmt "${fmt_VERSION_MAJOR} + 1")
configure_file(cmake/fairylabConfig.cmake fairylabConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fairylabConfig.cmake ${PROJECT_BINARY_DIR}/fairylabConfigVersion.cmake
    DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fairylab developers")
set(CPACK_PACKAGE_DESCRIPTION
    "It plays thousands of engine games of a variant, tunes its evaluation to it,\nand answers with 95% intervals.")
string(APPEND CPACK_PACKAGE_DESCRIPTION "${processor_note}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libarchive-dev, libeigen3-dev, libfmt-dev, libicu-dev, libtbb-dev, libzstd-dev, nlohmann-json3-dev, pkg-config, xdg-utils")
include(CPack)
