# What other projects see: the same targets and function from FetchContent and from find_package.
add_library(hcprintf::plugin ALIAS HCPrintf)
set_target_properties(HCPrintf PROPERTIES HCPRINTF_LLVM_MAJOR ${LLVM_VERSION_MAJOR})

add_library(hcprintf::hcprintf ALIAS hcprintf)
target_include_directories(hcprintf SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

if(TARGET hcprintf_host)
  add_library(hcprintf::host ALIAS hcprintf_host)
  # A program need name none of its symbols. As an option, it also comes before HIP and HSA.
  set(host_link_options "LINKER:--push-state,--no-as-needed,$<TARGET_FILE:hcprintf::host>,--pop-state")
  target_link_options(hcprintf_host INTERFACE ${host_link_options})
endif()

include(configure-helper.cmake)
include(no-device-libs.cmake)
include(hcprintf-enable.cmake)
if(HCPRINTF_INSTALL)
  include(install.cmake)
  include(cpack.cmake)
endif()
