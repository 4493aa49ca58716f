# What other projects see: the same targets and function from FetchContent and from find_package.
add_library(hcprintf::plugin ALIAS HCPrintf)
set_target_properties(HCPrintf PROPERTIES HCPRINTF_LLVM_MAJOR ${LLVM_VERSION_MAJOR})

add_library(hcprintf::hcprintf ALIAS hcprintf)
target_include_directories(hcprintf SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

include(check-options.cmake)
include(hcprintf-enable.cmake)
if(HCPRINTF_INSTALL)
  include(install.cmake)
  include(cpack.cmake)
endif()
