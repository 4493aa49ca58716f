add_library(hcprintf_text STATIC bytes.c format.c limits.c lines.c messages.c packets.c)
target_compile_definitions(hcprintf_text PRIVATE _GNU_SOURCE)
target_include_directories(hcprintf_text PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tools)
