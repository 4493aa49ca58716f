# What the command needs too.
add_library(hcprintf_launch STATIC request.c stored_table.c)
target_include_directories(hcprintf_launch PUBLIC ..)
target_link_libraries(hcprintf_launch PUBLIC hcprintf_core)

add_subdirectory(serve/text)

# libhcprintf-host.so, which runs in the user's program. It links neither LLVM nor HSA.
find_path(HCPRINTF_HSA_INCLUDE hsa/hsa_ext_amd.h PATHS /opt/rocm/include)
if(NOT HCPRINTF_HSA_INCLUDE)
  message(STATUS "Leaving out libhcprintf-host.so, for lack of AMD's HSA headers")
  return()
endif()
find_package(Threads REQUIRED)

file(GLOB serve CONFIGURE_DEPENDS serve/*.c)
add_library(hcprintf_host SHARED code_objects.c control.c interpose.c kernels.c libraries.c
            messages.c summary.c ${serve})
set_target_properties(hcprintf_host PROPERTIES OUTPUT_NAME hcprintf-host SOVERSION 0
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_definitions(hcprintf_host PRIVATE _GNU_SOURCE)
target_include_directories(hcprintf_host PRIVATE ..
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(hcprintf_host SYSTEM PRIVATE ${HCPRINTF_HSA_INCLUDE})
target_link_libraries(hcprintf_host PRIVATE hcprintf_launch hcprintf_text Threads::Threads
                      ${CMAKE_DL_LIBS})
# HIP keeps the addresses of its functions, so it must never be unloaded.
target_link_options(hcprintf_host PRIVATE LINKER:-z,nodelete LINKER:--gc-sections
                    LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
