# Chooses an LLVM, and says which. A plugin loads only into the LLVM that it was built for, so the
# one that compiles the user's kernels comes first.
set(oldest_llvm 18)

# Sets `result` to the folder of LLVMConfig.cmake under `prefix`, if that LLVM can build the plugin.
function(usable_llvm result prefix)
  file(GLOB configs ${prefix}/lib*/cmake/llvm/LLVMConfig.cmake)
  foreach(config ${configs})
    file(STRINGS ${config} major REGEX "^set\\(LLVM_VERSION_MAJOR ")
    string(REGEX MATCH "[0-9]+" major "${major}")
    if(major GREATER_EQUAL oldest_llvm
       AND (EXISTS ${prefix}/bin/clang OR EXISTS ${prefix}/bin/clang-${major}))
      cmake_path(GET config PARENT_PATH folder)
      set(${result} ${folder} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Appends to `prefixes` the folder above the bin/ that really holds a program.
function(add_prefix_of program)
  if(EXISTS "${program}")
    file(REAL_PATH ${program} program)
    get_filename_component(prefix ${program}/../.. ABSOLUTE)
    set(prefixes ${prefixes} ${prefix} PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to the prefixes to try, best first.
function(llvm_prefixes result rocm)
  cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST from_environment)
  set(prefixes ${LLVM_ROOT} $ENV{LLVM_ROOT})
  add_prefix_of("${CMAKE_HIP_COMPILER}")
  if(NOT standalone AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_prefix_of(${CMAKE_CXX_COMPILER})
  endif()
  list(APPEND prefixes ${rocm}/lib/llvm ${rocm}/llvm ${CMAKE_PREFIX_PATH} ${from_environment})
  find_program(HCPRINTF_LLVM_ON_PATH llvm-config)
  add_prefix_of(${HCPRINTF_LLVM_ON_PATH})
  unset(HCPRINTF_LLVM_ON_PATH CACHE)
  file(GLOB installed /usr/lib/llvm-* /usr/lib64/llvm* /usr/lib/llvm[0-9]*)
  list(SORT installed COMPARE NATURAL ORDER DESCENDING)
  set(${result} ${prefixes} ${installed} /usr/local /usr PARENT_SCOPE)
endfunction()

function(choose_llvm)
  set(rocm ${ROCM_PATH} $ENV{ROCM_PATH} /opt/rocm)
  list(GET rocm 0 rocm)
  llvm_prefixes(prefixes ${rocm})
  set(chosen "")
  foreach(prefix ${prefixes})
    usable_llvm(chosen ${prefix})
    if(chosen)
      set(LLVM_DIR ${chosen} CACHE PATH "The folder that holds LLVMConfig.cmake" FORCE)
      return()
    elseif(prefix STREQUAL "${rocm}/llvm" AND (EXISTS ${prefix} OR EXISTS ${rocm}/lib/llvm))
      message(WARNING "The LLVM of ${rocm} is older than ${oldest_llvm} or lacks its development "
                      "files, so the plugin will not load into that ROCm's compiler. AMD's package "
                      "of those files is rocm-llvm-dev.")
    endif()
  endforeach()
  message(FATAL_ERROR "Found no LLVM ${oldest_llvm} or later with its development files and Clang. "
                      "Run tools/install-deps.sh build, or pass -DLLVM_DIR=PREFIX/lib/cmake/llvm.")
endfunction()

if(NOT LLVM_DIR AND "$ENV{LLVM_DIR}" STREQUAL "")
  choose_llvm()
elseif(LLVM_DIR AND NOT EXISTS ${LLVM_DIR}/LLVMConfig.cmake)
  # find_package would take some other LLVM.
  message(FATAL_ERROR "LLVM_DIR is ${LLVM_DIR}, which holds no LLVMConfig.cmake.")
endif()
find_package(LLVM REQUIRED CONFIG)
if(LLVM_VERSION_MAJOR LESS oldest_llvm)
  message(FATAL_ERROR "hcprintf needs LLVM ${oldest_llvm} or later, but ${LLVM_DIR} holds "
                      "${LLVM_PACKAGE_VERSION}.")
endif()
message(STATUS "hcprintf is for LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX}; "
               "-DLLVM_DIR chooses another")
