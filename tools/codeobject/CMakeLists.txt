add_library(hcprintf_codeobject STATIC codeobject.c elf.c metadata.c)
target_link_libraries(hcprintf_codeobject PRIVATE hcprintf_deps::msgpack)

add_library(hcprintf_bundle STATIC bundle.c)
target_link_libraries(hcprintf_bundle PUBLIC hcprintf_codeobject
                      PRIVATE hcprintf_deps::zlib hcprintf_deps::zstd)
