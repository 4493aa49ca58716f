# The library with no LLVM attached, which clang23.test links against another.
add_library(hcprintf_unlinked STATIC)
target_link_libraries(hcprintf_unlinked PRIVATE hcprintf_core hcprintf_stages hcprintf_runtime)
set_target_properties(hcprintf_unlinked PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
