add_library(hcsim STATIC address.c alu.c alu_decode.c control.c decode.c image.c launch.c memory.c
            memory_decode.c numbers.c operations.c schedule.c syntax.c)
find_package(Threads REQUIRED)
target_link_libraries(hcsim PRIVATE hcprintf_codeobject Threads::Threads m)

# A program shares libLLVM with whatever else in it needs one. A library that is loaded into someone
# else's process gets a private copy of the disassembler: comgr brings its own libLLVM there.
set(in_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
target_link_libraries(hcsim INTERFACE $<IF:${in_program},LLVM,LLVMAMDGPUDisassembler>)
target_link_options(hcsim INTERFACE
                    "$<$<NOT:${in_program}>:LINKER:--exclude-libs=ALL,--gc-sections,--as-needed>")
