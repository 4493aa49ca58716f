# cmake -DSTEP=strip|embed -DIN=... -DOUT=... -P embed.cmake
if(STEP STREQUAL "strip")
  # Module flags and llvm.ident would leak into users' modules, and the C API cannot erase them.
  file(READ ${IN} text)
  string(REGEX REPLACE "\n!(llvm|opencl)\\.[a-z.]+ = [^\n]*" "" text "${text}")
  string(REGEX REPLACE "\nsource_filename = [^\n]*" "\nsource_filename = \"hcprintf\"" text "${text}")
  # Every helper is inlined, so that each entry point is a leaf that links alone.
  string(REPLACE " inlinehint " " alwaysinline " text "${text}")
  file(WRITE ${OUT} "${text}")
else()
  file(READ ${IN} hex HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  file(WRITE ${OUT} "#include <stddef.h>\n"
                    "_Alignas(8) const unsigned char hc_runtime_bitcode[] = {\n${bytes}};\n"
                    "const size_t hc_runtime_bitcode_size = sizeof hc_runtime_bitcode;\n")
endif()
