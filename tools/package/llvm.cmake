# Finds LLVM, and holds all that the build needs to know of how LLVMs differ. It asks for features
# rather than versions, because AMD ships snapshots from between releases.
#
#   HCPRINTF_clang, HCPRINTF_llvm-link, HCPRINTF_opt   the programs that build the device runtime
#   llvm_device_flags      what this Clang needs beyond lib/device/compile_flags.txt
#   llvm_features          HAVE_<function>, for each optional C function that the headers declare
include(CheckSymbolExists)
include(CMakePushCheckState)

find_package(LLVM REQUIRED CONFIG)

foreach(tool clang llvm-link opt)
  find_program(HCPRINTF_${tool} ${tool} PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
  find_program(HCPRINTF_${tool} ${tool}-${LLVM_VERSION_MAJOR} HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
endforeach()

# A Clang that has these flags otherwise promises the back end that atomics stay out of host memory.
set(llvm_device_flags -fatomic-fine-grained-memory -fatomic-remote-memory)
execute_process(COMMAND ${HCPRINTF_clang} --target=amdgcn-amd-amdhsa -nogpulib ${llvm_device_flags}
                        -fsyntax-only -x c /dev/null
                RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
if(refused)
  set(llvm_device_flags "")
endif()

# lib/ir/compat.c names the functions that it can do without, as HAVE_<function>.
set(compat ${PROJECT_SOURCE_DIR}/lib/ir/compat.c)
set(optional HAVE_LLVMConstStringInContext2 HAVE_LLVMPositionBuilderBeforeInstrAndDbgRecords)
if(EXISTS ${compat})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${compat})
  file(READ ${compat} text)
  string(REGEX MATCHALL "HAVE_LLVM[A-Za-z0-9]+" optional "${text}")
  list(REMOVE_DUPLICATES optional)
endif()
set(llvm_features "")
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_INCLUDES ${LLVM_INCLUDE_DIRS})
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
foreach(feature ${optional})
  string(REPLACE HAVE_ "" function ${feature})
  check_symbol_exists(${function} "llvm-c/Core.h;llvm-c/DebugInfo.h;llvm-c/Transforms/PassBuilder.h"
                      HCPRINTF_${feature})
  if(HCPRINTF_${feature})
    list(APPEND llvm_features ${feature})
  endif()
endforeach()
unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
cmake_pop_check_state()
