add_library(hcprintf_exec_settings STATIC settings.c)

find_path(HCPRINTF_HSA_INCLUDE hsa/hsa_ext_amd.h PATHS /opt/rocm/include)
if(NOT HCPRINTF_HSA_INCLUDE)
  message(STATUS "Leaving out the HSA library that hcprintf exec needs, for lack of AMD's HSA headers")
  return()
endif()
find_package(Threads REQUIRED)

add_library(hcprintf_standin MODULE agents.c copies.c dispatch.c events.c executables.c handlers.c missing.c
            pools.c queues.c regions.c signals.c system.c unknown_gpu.c)
set_target_properties(hcprintf_standin PROPERTIES OUTPUT_NAME hcprintf-standin
                      C_VISIBILITY_PRESET default LINKER_LANGUAGE CXX
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(hcprintf_standin SYSTEM PRIVATE ${HCPRINTF_HSA_INCLUDE})
# The prototypes are AMD's.
target_compile_options(hcprintf_standin PRIVATE -Wno-unused-parameter)
# With the real library's soname, the real one is never loaded.
target_link_options(hcprintf_standin PRIVATE LINKER:-soname,libhsa-runtime64.so.1
                    LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(hcprintf_standin PRIVATE hcprintf_exec_settings hcprintf_codeobject hcsim
                      Threads::Threads ${CMAKE_DL_LIBS})
# HIP may bring a newer libstdc++ than the system's, which a dependency of ours would replace.
target_link_options(hcprintf_standin PRIVATE -static-libstdc++ -static-libgcc)
