# Holds all that the build needs to know of how LLVMs differ. It asks for features rather than
# versions, because AMD ships snapshots from between releases.
#
#   HCPRINTF_<program>   the programs of LLVM that the build runs, such as HCPRINTF_opt
#   llvm_libraries       what a program links: the shared library, or the archives where there is none
#   llvm_soname          the shared library's name, or nothing
#   llvm_device_flags    what this Clang needs beyond lib/device/compile_flags.txt
#   llvm_gpus            the GPUs that it knows, with a space on both sides of each
#   llvm_code_object_flag  the module flag that holds the code object version
#   llvm_features        HAVE_<name>, for each optional name that the headers declare
include(CheckSymbolExists)
include(CMakePushCheckState)

# What was found out about another LLVM no longer holds.
if(DEFINED HCPRINTF_PROBED_LLVM AND NOT HCPRINTF_PROBED_LLVM STREQUAL LLVM_INSTALL_PREFIX)
  get_cmake_property(stale CACHE_VARIABLES)
  list(FILTER stale INCLUDE REGEX "^HCPRINTF_(clang|opt|llvm-.*|HAVE_.*|PASS_MANAGER_H)$")
  foreach(name ${stale})
    unset(${name} CACHE)
  endforeach()
endif()
set(HCPRINTF_PROBED_LLVM ${LLVM_INSTALL_PREFIX} CACHE INTERNAL "")

foreach(tool clang llvm-ar llvm-config llvm-link llvm-nm llvm-objcopy llvm-objdump opt)
  find_program(HCPRINTF_${tool} NAMES ${tool} ${tool}-${LLVM_VERSION_MAJOR}
               PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
  find_program(HCPRINTF_${tool} ${tool}-${LLVM_VERSION_MAJOR} REQUIRED)
endforeach()

if(TARGET LLVM)
  get_target_property(llvm_libraries LLVM LOCATION)
  execute_process(COMMAND ${HCPRINTF_llvm-objdump} --private-headers ${llvm_libraries}
                  OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" headers "${headers}")
  set(llvm_soname ${CMAKE_MATCH_1})
else()
  execute_process(COMMAND ${HCPRINTF_llvm-config} --link-static --libfiles --system-libs
                          amdgpu bitwriter irreader linker passes
                  OUTPUT_VARIABLE llvm_libraries COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(llvm_libraries UNIX_COMMAND "${llvm_libraries} -lstdc++ -lm")
  set(llvm_soname "")
endif()

# A Clang that has these flags otherwise promises the back end that atomics stay out of host memory.
set(llvm_device_flags -fatomic-fine-grained-memory -fatomic-remote-memory)
execute_process(COMMAND ${HCPRINTF_clang} --target=amdgcn-amd-amdhsa -nogpulib ${llvm_device_flags}
                        -fsyntax-only -x c /dev/null
                RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
if(refused)
  set(llvm_device_flags "")
endif()

# Clang 21 builds a returned struct in its caller's memory, and then stores a member's private
# address as if it were flat. test/frontends/d.test shows it. The flag makes the struct a plain local.
set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/returned-struct.c)
file(WRITE ${probe} "struct s { int a, b[40]; } f(void) { struct s v; int *volatile p = &v.a; return v; }")
execute_process(COMMAND ${HCPRINTF_clang} --target=amdgcn-amd-amdhsa -nogpulib -S -emit-llvm ${probe} -o -
                OUTPUT_VARIABLE ir ERROR_QUIET)
if(ir MATCHES "store volatile ptr addrspace\\(5\\)")
  list(APPEND llvm_device_flags -fno-elide-constructors)
endif()

# It was renamed after LLVM 18.
set(llvm_code_object_flag amdhsa_code_object_version)
if(ir MATCHES amdgpu_code_object_version)
  set(llvm_code_object_flag amdgpu_code_object_version)
endif()

execute_process(COMMAND ${HCPRINTF_clang} --target=amdgcn-amd-amdhsa -nogpulib --print-supported-cpus
                OUTPUT_VARIABLE listing ERROR_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\tgfx[-0-9a-z]+" llvm_gpus "${listing}")
if(NOT llvm_gpus)
  message(FATAL_ERROR "${HCPRINTF_clang} cannot compile for AMD's GPUs:\n${listing}")
endif()
string(REGEX REPLACE ";?\t" " " llvm_gpus "${llvm_gpus} ")

# lib/ir/compat.c names the functions that it can do without, as HAVE_<function>.
set(compat ${PROJECT_SOURCE_DIR}/lib/ir/compat.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${compat})
file(READ ${compat} text)
string(REGEX MATCHALL "HAVE_LLVM[A-Za-z0-9]+" optional "${text}")
list(REMOVE_DUPLICATES optional)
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

# C++ cannot ask whether a template exists, and compiling this header to find out takes seconds.
find_file(HCPRINTF_PASS_MANAGER_H llvm/IR/PassManager.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH
          REQUIRED)
file(STRINGS ${HCPRINTF_PASS_MANAGER_H} mentions REGEX RequiredPassInfoMixin)
if(mentions)
  list(APPEND llvm_features HAVE_RequiredPassInfoMixin)
endif()
