# It links no libLLVM: the program that loads it has one. rustc's has no RTTI.
add_library(HCPrintf MODULE forward.cpp plugin.cpp)
target_link_libraries(HCPrintf PRIVATE hcprintf_core hcprintf_stages hcprintf_runtime)
target_compile_options(HCPrintf PRIVATE -fno-rtti -fno-exceptions)
target_link_options(HCPrintf PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(HCPrintf PROPERTIES PREFIX "" LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
