find_path(HCPRINTF_MSGPACK_INCLUDE msgpack.h)
find_library(HCPRINTF_MSGPACK NAMES msgpack-c msgpackc)
if(NOT HCPRINTF_MSGPACK_INCLUDE OR NOT HCPRINTF_MSGPACK)
  message(STATUS "Leaving out the hcprintf command: msgpack-c was not found")
  return()
endif()

include(GNUInstallDirs)
include_directories(${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE)

add_subdirectory(codeobject)
add_subdirectory(cli)
