file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hcsim STATIC ${sources})
find_package(Threads REQUIRED)
target_link_libraries(hcsim PRIVATE hcprintf_codeobject Threads::Threads m)

# A program shares libLLVM with whatever else in it needs one. A library that is loaded into someone
# else's process gets a private copy of the disassembler: comgr brings its own libLLVM there.
set(in_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
target_link_libraries(hcsim INTERFACE $<IF:${in_program},hcprintf_llvm,LLVMAMDGPUDisassembler>)
target_link_options(hcsim INTERFACE
                    "$<$<NOT:${in_program}>:LINKER:--exclude-libs=ALL,--gc-sections,--as-needed>")
