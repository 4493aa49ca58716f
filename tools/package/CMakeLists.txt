# What other projects see: the same targets and function from FetchContent and from find_package.
if(NOT TARGET HCPrintf)
  return()
endif()

get_target_property(llvm_library LLVM LOCATION)

add_library(hcprintf::plugin ALIAS HCPrintf)
set_target_properties(HCPrintf PROPERTIES HCPRINTF_LLVM_MAJOR ${LLVM_VERSION_MAJOR})

# A caller of the C API holds an LLVM module, so it needs that LLVM's headers and library too.
add_library(hcprintf_api INTERFACE)
add_library(hcprintf::hcprintf ALIAS hcprintf_api)
target_include_directories(hcprintf_api INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(hcprintf_api SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(hcprintf_api INTERFACE hcprintf ${llvm_library})

include(hcprintf-enable.cmake)
if(HCPRINTF_INSTALL)
  include(install.cmake)
  include(cpack.cmake)
endif()
