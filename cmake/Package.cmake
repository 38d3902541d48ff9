# The installed layout: bin/cmutate, its helpers in libexec/cmutate, and the CMake package. The folders are fixed,
# because each part finds the others from its own place. The build tree holds the same package.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/CMutate)
foreach(file CMutate.cmake CMutateConfig.cmake CMutateOutputs.cmake CMutateOwnTargets.cmake CMutateTests.cmake.in)
  configure_file("plugin/cmake/${file}" "${package_folder}/${file}" COPYONLY)
endforeach()
write_basic_package_version_file("${PROJECT_BINARY_DIR}/${package_folder}/CMutateConfigVersion.cmake"
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

# An LLVM outside the loader's search path must still be found after installing.
set_property(TARGET cmutate PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cmutate RUNTIME DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/${package_folder}/" DESTINATION "${package_folder}")

install(FILES plugin/cli/shells/completion.bash DESTINATION share/bash-completion/completions RENAME cmutate)
install(FILES plugin/cli/shells/completion.zsh DESTINATION share/zsh/site-functions RENAME _cmutate)
install(FILES plugin/cli/shells/completion.fish DESTINATION share/fish/vendor_completions.d RENAME cmutate.fish)
install(FILES CHANGELOG.md LICENSE NOTICE README.md DESTINATION share/doc/cmutate)
install(DIRECTORY docs DESTINATION share/doc/cmutate)
