#!/usr/bin/env bash
# usage: mock-rocm.sh FOLDER
# Lays out the LLVM on PATH as AMD's packages do: under lib/llvm, and with no shared library.
set -euo pipefail
from=$(llvm-config --prefix)
to=$1/lib/llvm
mkdir -p "$to/lib/cmake"
ln -s lib/llvm "$1/llvm"
ln -s "$from"/{bin,include,libexec} "$to"
find "$from/lib/" -mindepth 1 -maxdepth 1 ! -name cmake ! -name 'libLLVM*.so*' -exec ln -st "$to/lib" {} +
cp -rL "$(llvm-config --cmakedir)" "$to/lib/cmake/llvm"
sed -i -E 's/^(set\(LLVM_LINK_LLVM_DYLIB) .*/\1 OFF)/' "$to"/lib/cmake/llvm/LLVMConfig.cmake
# Each target is a paragraph or two in these files.
perl -00 -i -ne 'print unless /^# (Create imported|Import) target "?LLVM"?\s/ or
  /^(list\(APPEND \w+ |set_target_properties\()LLVM /' "$to"/lib/cmake/llvm/LLVMExports*.cmake
