set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME hcprintf-${LLVM_VERSION_MAJOR})
set(CPACK_PACKAGE_FILE_NAME
    hcprintf-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The hcprintf project")
set(CPACK_PACKAGE_DESCRIPTION
    "An LLVM ${LLVM_VERSION_MAJOR} pass plugin, C libraries and command. Kernels print while they run,
through AMD's HIP runtime, and their prints can be chosen at launch.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|[.]git|[.][a-z]+_cache)/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what loads the plugin, and does not always trace libLLVM's links.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-${LLVM_VERSION_MAJOR}, libllvm${LLVM_VERSION_MAJOR}, lld-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tools-${LLVM_VERSION_MAJOR}, libamdhip64-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm-${LLVM_VERSION_MAJOR}-dev)
# The packages for different LLVM versions hold the same paths.
set(CPACK_DEBIAN_PACKAGE_PROVIDES hcprintf)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS hcprintf)
set(CPACK_DEBIAN_PACKAGE_REPLACES hcprintf)
include(CPack)
