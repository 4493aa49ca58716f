add_library(hcprintf_codeobject STATIC codeobject.c elf.c metadata.c symbolize.c)
target_compile_definitions(hcprintf_codeobject PRIVATE HCPRINTF_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}")
target_link_libraries(hcprintf_codeobject PRIVATE hcprintf_deps::msgpack)

add_library(hcprintf_bundle STATIC bundle.c)
target_link_libraries(hcprintf_bundle PUBLIC hcprintf_codeobject
                      PRIVATE hcprintf_deps::zlib hcprintf_deps::zstd)
