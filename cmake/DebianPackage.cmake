# `cpack` in the build folder makes a .deb for the distribution that it runs on.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME cmutate)
set(CPACK_PACKAGE_CONTACT "The CMutate authors <cmutate@example.invalid>" CACHE STRING "The Maintainer of the .deb")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build" "^${PROJECT_BINARY_DIR}/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "CMutate makes small faults in a project's code, runs the tests that reach each
one, and shows the faults that no test notices. It uses the compiler and the
build that the project already has, and works with CTest.")

# dpkg-shlibdeps finds the libraries, but for LLVM, which it meets as a link of the development package, and
# libcurl, which is loaded on first use. The rest is run or read: the project's tools, a C compiler for the runtime,
# and the headers, such as stddef.h, that libclang needs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "cmake (>= 3.20), make | ninja-build, gcc | c-compiler, libc6-dev, libcurl4, \
libclang-common-${llvm_major}-dev, libllvm${llvm_major}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, g++ | c++-compiler, git, ninja-build")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, mold")

include(CPack)
