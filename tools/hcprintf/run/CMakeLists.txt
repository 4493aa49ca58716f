add_library(hcprintf_run STATIC arguments.c dump.c launch.c options.c report.c run.c values.c)
target_link_libraries(hcprintf_run PRIVATE hcprintf_codeobject hcprintf_listener hcsim m)
