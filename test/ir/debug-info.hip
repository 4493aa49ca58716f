// With -g the code of a print belongs to the print's line, and the runtime brings no debug
// information of its own.
//
// DEFINE: %{cc} = %{hip-ir} -g -fpass-plugin=%{plugin} %s
// RUN: HCPRINTF_OPTIONS=inline=never %{cc} -O0 | FileCheck %s --check-prefixes=CHECK,CALL
// RUN: HCPRINTF_OPTIONS=inline=always %{cc} -O0 | FileCheck %s --check-prefixes=CHECK,INLINED
// RUN: HCPRINTF_OPTIONS=inline=always %{cc} -O2 > %t.ll
// RUN: FileCheck %s --check-prefixes=CHECK,INLINED < %t.ll
// RUN: grep -c 'distinct !DICompileUnit' %t.ll | grep -x 1
// RUN: cat %t.ll | %{execute} --arg str:text | grep -x 'got text'
// RUN: llvm-dwarfdump --verify %t.hsaco
#include "mini.h"

KERNEL void k(const char *text) {
  // CALL:    call {{.*}} @hcprintf.{{.*}} !dbg [[PLACE:![0-9]+]]
  // INLINED: cmpxchg {{.*}} !dbg [[PLACE:![0-9]+]]
  // CHECK:   [[PLACE]] = !DILocation(line: [[#@LINE+1]], column: 3,
  printf("got %s\n", text);
}
