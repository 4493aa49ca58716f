target_sources(hcprintf_cli PRIVATE doctor.c probe.c steps.c)
target_compile_definitions(hcprintf_cli PRIVATE HCPRINTF_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}")

add_executable(hcprintf_launcher launcher.c)
set_target_properties(hcprintf_launcher PROPERTIES OUTPUT_NAME hcprintf-launcher
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
target_link_libraries(hcprintf_launcher PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(hcprintf_cli hcprintf_launcher)
if(HCPRINTF_INSTALL)
  install(TARGETS hcprintf_launcher RUNTIME DESTINATION ${CMAKE_INSTALL_LIBDIR}/hcprintf)
endif()
