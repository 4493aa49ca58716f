# hcprintf_enable checks options with the library's own parser, in a program that needs no LLVM.
if(HCPRINTF_INSTALL)
  include(GNUInstallDirs)
  add_executable(hcprintf_check_options check-options.c)
  target_link_libraries(hcprintf_check_options PRIVATE hcprintf_core)
  set_target_properties(hcprintf_check_options PROPERTIES OUTPUT_NAME check-options
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  install(TARGETS hcprintf_check_options DESTINATION ${CMAKE_INSTALL_LIBDIR}/hcprintf)
endif()

# A project that contains this one calls hcprintf_enable before any target is built.
if(NOT standalone)
  set(library ${PROJECT_SOURCE_DIR}/lib)
  file(GLOB sources ${library}/support/*.c ${library}/control/options.c check-options.c)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/check-options)
  try_compile(hcprintf_checker_built ${CMAKE_CURRENT_BINARY_DIR} SOURCES ${sources}
              CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${library};${PROJECT_SOURCE_DIR}/include"
              COPY_FILE ${program} OUTPUT_VARIABLE log)
  if(NOT hcprintf_checker_built)
    message(FATAL_ERROR "hcprintf cannot build its option checker:\n${log}")
  endif()
  set_target_properties(HCPrintf PROPERTIES HCPRINTF_OPTION_CHECKER ${program})
endif()
