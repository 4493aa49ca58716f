add_subdirectory(run)

add_library(hcprintf_inspection STATIC inspect_prints.c inspection.c)
target_link_libraries(hcprintf_inspection PUBLIC hcprintf_deps::jansson
                      PRIVATE hcprintf_bundle hcprintf_launch ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})

add_executable(hcprintf_cli main.c bundled.c compiler.c device_libs.c encode.c errors.c exec.c
               flags.c heap.c input.c inspect.c lower.c module.c numbers.c output.c pass.c process.c
               program.c siblings.c with.c)
add_subdirectory(doctor)
set_target_properties(hcprintf_cli PROPERTIES OUTPUT_NAME hcprintf)
target_link_libraries(hcprintf_cli PRIVATE hcprintf hcprintf_bundle hcprintf_codeobject
                      hcprintf_inspection hcprintf_launch hcprintf_run hcprintf_exec_settings)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(hcprintf_cli PRIVATE HCPRINTF_BIN_TO_LIB="${bin_to_lib}")
