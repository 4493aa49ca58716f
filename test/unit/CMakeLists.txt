# build/bin/unit-NAME, which NAME.c tells lit to run.
foreach(name conversion options plan support)
  add_executable(unit-${name} ${name}.c)
  target_link_libraries(unit-${name} PRIVATE hcprintf_core)
endforeach()
