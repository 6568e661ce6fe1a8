# What `cmake --install` puts in place, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(share ${CMAKE_INSTALL_DATADIR})

set_target_properties(fairylab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS fairylab)
install(FILES $<TARGET_FILE_DIR:fairylab>/fairylab-uci TYPE BIN)

add_custom_command(OUTPUT fairylab.1 COMMAND fairylab man > fairylab.1 DEPENDS fairylab)
add_custom_target(man_page ALL DEPENDS fairylab.1)
install(FILES ${PROJECT_BINARY_DIR}/fairylab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(FILES cli/completion/fairylab.bash DESTINATION ${share}/bash-completion/completions RENAME fairylab)
install(FILES cli/completion/fairylab.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _fairylab)
install(FILES cli/completion/fairylab.fish DESTINATION ${share}/fish/vendor_completions.d)

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY data/jobs data/results data/variants DESTINATION ${share}/fairylab)

file(READ LICENSE licence)
file(CONFIGURE OUTPUT copyright @ONLY CONTENT [[
@licence@
The program holds a copy of Chart.js, for its reports. That is copyright of the Chart.js Contributors, and is
under the same MIT licence.
]])
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)

# The libraries. The command line's own layer is not among them.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/fairylab)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/fairylab)
foreach(layer support engine stats selfplay tuner analysis)
    set_target_properties(fairylab_${layer} PROPERTIES EXPORT_NAME ${layer})
    add_library(fairylab::${layer} ALIAS fairylab_${layer})
    install(TARGETS fairylab_${layer} EXPORT fairylab INCLUDES DESTINATION ${headers})
    install(DIRECTORY ${layer} DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp PATTERN page EXCLUDE)
endforeach()

# The headers' inline code must be compiled as the libraries' was.
target_compile_features(fairylab_support INTERFACE cxx_std_20)
target_compile_options(fairylab_support INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
if(FAIRYLAB_USES_PEXT)
    target_compile_options(fairylab_engine INTERFACE $<INSTALL_INTERFACE:-march=x86-64-v3>)
    target_compile_definitions(fairylab_engine INTERFACE $<INSTALL_INTERFACE:FAIRYLAB_PEXT>)
endif()

install(EXPORT fairylab NAMESPACE fairylab:: FILE fairylabTargets.cmake DESTINATION ${package})
write_basic_package_version_file(fairylabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/fairylabConfig.cmake ${PROJECT_BINARY_DIR}/fairylabConfigVersion.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fairylab developers")
set(CPACK_PACKAGE_DESCRIPTION
    "It plays thousands of engine games of a variant, tunes its evaluation to it,\nand answers with 95% intervals.")
if(FAIRYLAB_HAS_V3 AND NOT FAIRYLAB_PORTABLE)
    string(APPEND CPACK_PACKAGE_DESCRIPTION "\nThis build needs a processor with AVX2 and BMI2.")
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libtbb-dev, libzstd-dev, nlohmann-json3-dev, pkg-config")
include(CPack)
