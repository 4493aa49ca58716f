#!/usr/bin/env bash
# usage: make.sh PLUGIN FOLDER
#
# Stores what a release makes of the sources here. Run it in this folder, with the oldest LLVM that
# is supported first on PATH, so that every later one reads the bitcode.
set -euo pipefail
plugin=$1 folder=$2

# usage: store SOURCE NAME [CLANG FLAG]...
store() {
  local name=$folder/$2
  clang -x hip --offload-arch=gfx90a --offload-device-only --no-gpu-bundle-output -nogpuinc \
    -nogpulib -O2 -fgpu-rdc -mcode-object-version=5 -Xclang -disable-llvm-passes -I../../Inputs \
    -ffile-compilation-dir=. -fno-ident "${@:3}" -c -emit-llvm "$1" -o "$name.bc"
  opt -load-pass-plugin "$plugin" -passes=hcprintf-capture "$name.bc" -o "$name-captured.bc"
  opt -load-pass-plugin "$plugin" -O2 "$name.bc" -o "$name-lowered.bc"
  llc -mcpu=gfx90a -filetype=obj "$name-lowered.bc" -o "$name.o"
  ld.lld -shared "$name.o" -o "$name.hsaco"
  rm "$name.bc" "$name.o"
}

store stored.hip stored
export HCPRINTF_OPTIONS='limit=2;traps=report;thread=1;prefix=function'
store options.hip options
store options.hip options-lines -gline-tables-only
