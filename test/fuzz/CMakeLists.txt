# libFuzzer targets: build/bin/fuzz-NAME. docs/contributing.md says how to run them.
function(add_fuzzer name)
  add_executable(fuzz-${name} ${ARGN})
  target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(format Inputs/format.c)
target_link_libraries(fuzz-format PRIVATE hcprintf_core)

if(TARGET hcprintf_text)
  add_fuzzer(packets Inputs/packets.c)
  target_link_libraries(fuzz-packets PRIVATE hcprintf_text)
endif()

if(TARGET hcprintf_inspection)
  add_fuzzer(codeobject Inputs/codeobject.c Inputs/allocator.c)
  target_link_libraries(fuzz-codeobject PRIVATE hcprintf_codeobject)
  add_fuzzer(bundle Inputs/bundle.c Inputs/allocator.c)
  target_link_libraries(fuzz-bundle PRIVATE hcprintf_inspection)
endif()

if(TARGET hcprintf_launch)
  add_fuzzer(table Inputs/table.c)
  target_link_libraries(fuzz-table PRIVATE hcprintf_launch)
endif()
