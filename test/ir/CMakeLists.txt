# Built here, so that they get the sanitizers when the library does.
add_executable(ir-client Inputs/client.c)
add_executable(released-client ../released/Inputs/api.c)
foreach(client ir-client released-client)
  target_link_libraries(${client} PRIVATE hcprintf)
  set_target_properties(${client} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
