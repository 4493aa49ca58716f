# Defines the target hcprintf_deps::NAME, or adds NAME to `missing`.
function(find_tool_library name header)
  find_path(HCPRINTF_${name}_INCLUDE ${header})
  find_library(HCPRINTF_${name}_LIBRARY NAMES ${ARGN})
  if(NOT HCPRINTF_${name}_INCLUDE OR NOT HCPRINTF_${name}_LIBRARY)
    set(missing ${missing} ${name} PARENT_SCOPE)
    return()
  endif()
  # Given the path of a system library, CMake warns where LLVM's folder has one of the same name.
  set(library ${HCPRINTF_${name}_LIBRARY})
  cmake_path(GET library PARENT_PATH folder)
  if(folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    string(REGEX REPLACE ".*/lib([^/]+)\\.so$" "-l\\1" library ${library})
  endif()
  add_library(hcprintf_deps::${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(hcprintf_deps::${name} PROPERTIES INTERFACE_LINK_LIBRARIES ${library}
                        INTERFACE_INCLUDE_DIRECTORIES ${HCPRINTF_${name}_INCLUDE})
endfunction()

add_subdirectory(host)

set(missing "")
find_tool_library(jansson jansson.h jansson)
find_tool_library(msgpack msgpack.h msgpack-c msgpackc)
find_tool_library(zlib zlib.h z)
find_tool_library(zstd zstd.h zstd)
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "Leaving out the hcprintf command, for lack of: ${missing}")
  return()
endif()

include(GNUInstallDirs)
include_directories(${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE)

add_library(hcprintf_llvm INTERFACE)
target_link_libraries(hcprintf_llvm INTERFACE ${llvm_libraries})

add_subdirectory(codeobject)
add_subdirectory(simulator)
add_subdirectory(hcprintf)
