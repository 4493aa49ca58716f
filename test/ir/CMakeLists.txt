# Built here, so that it gets the sanitizers when the library does.
add_executable(ir-client Inputs/client.c)
target_link_libraries(ir-client PRIVATE hcprintf)
set_target_properties(ir-client PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
