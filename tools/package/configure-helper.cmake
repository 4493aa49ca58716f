# The program that hcprintf_enable runs.
set(helper_sources device_libs.c encode.c errors.c heap.c process.c)
list(TRANSFORM helper_sources PREPEND ${PROJECT_SOURCE_DIR}/tools/hcprintf/)
list(APPEND helper_sources ${CMAKE_CURRENT_SOURCE_DIR}/configure-helper.c)

if(HCPRINTF_INSTALL)
  add_executable(hcprintf_configure_helper ${helper_sources})
  target_compile_definitions(hcprintf_configure_helper PRIVATE _GNU_SOURCE)
  target_include_directories(hcprintf_configure_helper PRIVATE ..)
  target_link_libraries(hcprintf_configure_helper PRIVATE hcprintf_core)
  set_target_properties(hcprintf_configure_helper PROPERTIES OUTPUT_NAME configure-helper
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endif()

# A project that contains this one calls hcprintf_enable before any target is built.
if(NOT standalone)
  file(GLOB parser ${PROJECT_SOURCE_DIR}/lib/support/*.c ${PROJECT_SOURCE_DIR}/lib/control/options.c)
  set(folders include lib tools)
  list(TRANSFORM folders PREPEND ${PROJECT_SOURCE_DIR}/)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/configure-helper)
  try_compile(hcprintf_helper_built ${CMAKE_CURRENT_BINARY_DIR} SOURCES ${helper_sources} ${parser}
              CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${folders}" COMPILE_DEFINITIONS -D_GNU_SOURCE
              COPY_FILE ${program} OUTPUT_VARIABLE log)
  if(NOT hcprintf_helper_built)
    message(FATAL_ERROR "hcprintf cannot build the helper of hcprintf_enable:\n${log}")
  endif()
  set_target_properties(HCPrintf PROPERTIES HCPRINTF_HELPER ${program})
endif()
