# The plugin takes LLVM's C++ from the program that loads it. rustc's has no RTTI.
add_library(HCPrintf MODULE diagnostics.cpp options.cpp plugin.cpp)
target_link_libraries(HCPrintf PRIVATE hcprintf_core hcprintf_stages hcprintf_runtime)
separate_arguments(definitions UNIX_COMMAND "${LLVM_DEFINITIONS}")
target_compile_options(HCPrintf PRIVATE -fno-rtti -fno-exceptions -ffunction-sections ${definitions})
target_compile_definitions(HCPrintf PRIVATE ${llvm_features})
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# With -z now, a host that lacks a symbol refuses the plugin, instead of dying in mid-compile.
target_link_options(HCPrintf PRIVATE LINKER:--version-script=${exports},--gc-sections,-z,now)
set_target_properties(HCPrintf PROPERTIES PREFIX "" LINK_DEPENDS ${exports})

# It brings LLVM's C API with it, because a statically linked Clang has none.
set(c_api ${CMAKE_CURRENT_BINARY_DIR}/llvm-c-api.a)
add_custom_command(OUTPUT ${c_api} DEPENDS c-api.cmake ${LLVM_DIR}/LLVMConfig.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DLIBRARIES=${LLVM_LIBRARY_DIR} -DNM=${HCPRINTF_llvm-nm}
                           -DAR=${HCPRINTF_llvm-ar} -DOBJCOPY=${HCPRINTF_llvm-objcopy} -DOUT=${c_api}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/c-api.cmake)
target_sources(HCPrintf PRIVATE ${c_api})
target_link_libraries(HCPrintf PRIVATE ${c_api})

# A host such as hipRTC keeps libLLVM out of the global scope, so the plugin can reach it only by
# naming it as a dependency. The loader then uses the library of that name that is loaded already.
# Where there is none, as in rustc or a static Clang, it must not load a second LLVM. So it finds
# an empty library of that name first, through DT_RPATH, which comes before LD_LIBRARY_PATH.
if(llvm_soname)
  set(folder hcprintf/empty)
  file(CONFIGURE OUTPUT empty.c CONTENT "")
  add_library(hcprintf_empty_llvm SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
  set_target_properties(hcprintf_empty_llvm PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${llvm_soname}
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${folder})
  target_link_libraries(HCPrintf PRIVATE -Wl,--push-state,--no-as-needed hcprintf_empty_llvm
                        -Wl,--pop-state)
  target_link_options(HCPrintf PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(HCPrintf PROPERTIES INSTALL_RPATH $ORIGIN/${folder}
                        BUILD_WITH_INSTALL_RPATH ON)
endif()
