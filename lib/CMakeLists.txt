add_subdirectory(device)

# The parts that know nothing of LLVM, which the unit tests and the fuzzer link too.
file(GLOB core CONFIGURE_DEPENDS control/*.c format/*.c support/*.c)
add_library(hcprintf_core OBJECT ${core})
target_include_directories(hcprintf_core PUBLIC . ${PROJECT_SOURCE_DIR}/include)

file(GLOB stages CONFIGURE_DEPENDS *.c capture/*.c capture/ockl/*.c expand/*.c ir/*.c link/*.c)
add_library(hcprintf_stages OBJECT ${stages})
target_link_libraries(hcprintf_stages PUBLIC hcprintf_core)
target_compile_definitions(hcprintf_stages PRIVATE HCPRINTF_VERSION="${PROJECT_VERSION}"
                           HCPRINTF_CODE_OBJECT_FLAG="${llvm_code_object_flag}"
                           HCPRINTF_GPUS="${llvm_gpus}" ${llvm_features})

add_library(hcprintf SHARED)
target_link_libraries(hcprintf PRIVATE hcprintf_core hcprintf_stages hcprintf_runtime)
# It works on its caller's modules, so there must be one LLVM. Archives go into the program alone.
if(llvm_soname)
  target_link_libraries(hcprintf PRIVATE ${llvm_libraries})
endif()
target_link_libraries(hcprintf INTERFACE ${llvm_libraries})
target_include_directories(hcprintf PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(hcprintf PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
# For __cxa_demangle.
set_target_properties(hcprintf PROPERTIES LINKER_LANGUAGE CXX)
# Hidden visibility is not enough: beside libLLVM 19 the linker exports _end and its like too.
target_link_options(hcprintf PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
