#!/usr/bin/env bash
# usage: [LLVM_VERSION=N] [BUILD_DIR=DIR] tools/demo.sh
#
# Installs what is missing, builds, lowers docs/examples/steps.c, and runs it on the simulator.
source "$(dirname "$0")/common.sh"
offer_help "$@"
(($# == 0)) || fail "unexpected argument '$1'" 2

tools/install-deps.sh build
build_project --log-level=WARNING

PATH=$(realpath "$build/bin"):$(llvm_config --bindir):$PATH
mkdir -p "$build/demo"
cp docs/examples/steps.c "$build/demo"
cd "$build/demo"

heading() { printf '\n== %s\n' "$1"; }
show() {
  printf '$ %s\n' "$*"
  "$@"
}

heading "The source"
show cat steps.c

heading "Compile it to LLVM IR, with the plugin and without ROCm"
hcprintf flags inline=never >hcprintf.flags # Keeps the kernel short enough to read.
show cat hcprintf.flags
show clang --target=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 @hcprintf.flags -S -emit-llvm steps.c

heading "The lowered kernel; the runtime that it calls is in $build/demo/steps.ll too"
sed -n '/^define.* @steps(/,/^}/p' steps.ll

heading "Make a code object"
show llc -mcpu=gfx90a -filetype=obj steps.ll -o steps.o
show ld.lld -shared --no-undefined steps.o -o steps.hsaco
show hcprintf inspect steps.hsaco

heading "Run its machine code on the simulator"
show hcprintf run steps.hsaco --block 4 --arg str:step --arg f32:0.25
