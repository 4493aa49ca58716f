add_library(hcprintf_codeobject STATIC codeobject.c elf.c metadata.c)
target_include_directories(hcprintf_codeobject SYSTEM PRIVATE ${HCPRINTF_MSGPACK_INCLUDE})
target_link_libraries(hcprintf_codeobject PRIVATE ${HCPRINTF_MSGPACK})
