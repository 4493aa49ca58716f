# Compiles the runtime to bitcode for no particular GPU, and embeds it as a C array.

# No LLVM passes: -O2's would mark the runtime as needing no hostcall buffer.
set(flags @compile_flags.txt -O2 -Xclang -disable-llvm-passes -fno-strict-aliasing -emit-llvm
          ${llvm_device_flags} $<$<BOOL:${HCPRINTF_WERROR}>:-Werror>)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ../format/*.h ${PROJECT_SOURCE_DIR}/include/*.h)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB handwritten CONFIGURE_DEPENDS *.ll)
set(parts "")
foreach(source ${sources})
  cmake_path(GET source STEM name)
  set(part ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc)
  add_custom_command(OUTPUT ${part} DEPENDS ${source} compile_flags.txt ${headers}
                     COMMAND ${HCPRINTF_clang} ${flags} -c ${source} -o ${part}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_EXPAND_LISTS VERBATIM)
  list(APPEND parts ${part})
endforeach()

set(tidy "sroa,sccp,early-cse<memssa>,simplifycfg<speculate-blocks>,instcombine<no-verify-fixpoint>")
# Branches that only compute become selects, whatever their size: writer.h says why.
set(selects -two-entry-phi-node-folding-threshold=200 -phi-node-folding-threshold=200
            -bonus-inst-threshold=20)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
add_custom_command(
  OUTPUT runtime.c runtime.bc
  DEPENDS ${parts} ${handwritten} ${script}
  COMMAND ${HCPRINTF_llvm-link} -S --suppress-warnings -o linked.ll ${parts} ${handwritten}
  COMMAND ${CMAKE_COMMAND} -DSTEP=strip -DIN=linked.ll -DOUT=stripped.ll -P ${script}
  COMMAND ${HCPRINTF_opt} stripped.ll -o runtime.bc ${selects}
          "-passes=always-inline,function(${tidy},infer-address-spaces,${tidy},adce,${tidy}),globaldce"
  COMMAND ${CMAKE_COMMAND} -DSTEP=embed -DIN=runtime.bc -DOUT=runtime.c -P ${script}
  VERBATIM)
add_library(hcprintf_runtime OBJECT ${CMAKE_CURRENT_BINARY_DIR}/runtime.c)
