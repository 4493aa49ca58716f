# build/bin/unit-NAME, which NAME.c tells lit to run.
foreach(name conversion options plan support)
  add_executable(unit-${name} ${name}.c)
  target_link_libraries(unit-${name} PRIVATE hcprintf_core)
endforeach()

if(TARGET hcprintf_listener)
  foreach(name lines packets scan)
    add_executable(unit-${name} ${name}.c)
    target_link_libraries(unit-${name} PRIVATE hcprintf_listener hcprintf_text)
  endforeach()
endif()

if(TARGET hcprintf_launch)
  add_executable(unit-stored_table stored_table.c)
  target_link_libraries(unit-stored_table PRIVATE hcprintf_launch)
endif()
