// -mprintf-kind=buffered takes the printf buffer, whose first two 32-bit fields are the bytes used
// and the size. It needs no hostcall, at -O0 too.
//
// DEFINE: %{cc} = %{hip-ir} -mprintf-kind=buffered -fpass-plugin=%{plugin} %s
// RUN: %{cc} -O2 -mcode-object-version=5 | %{accesses} | FileCheck %s --match-full-lines -D#SLOT=72
// RUN: %{cc} -O2 -mcode-object-version=4 | %{accesses} | FileCheck %s --match-full-lines -D#SLOT=24
// CHECK-DAG: load i64 implicit+[[#SLOT]]
// CHECK-DAG: load i32 [implicit+[[#SLOT]]]+4
// CHECK-DAG: load i32 [implicit+[[#SLOT]]] agent{{(-one-as)?}} monotonic
// CHECK-DAG: cmpxchg i32 [implicit+[[#SLOT]]] agent{{(-one-as)?}} monotonic monotonic
//
// LLVM's metadata puts it there too. The kernel's own argument takes 8 bytes.
// RUN: %{cc} -O0 -mcode-object-version=5 | %{notes} | grep -x 'k: none'
// RUN: llvm-readelf --notes %t.hsaco | grep -B2 hidden_printf_buffer | grep 'offset: *80$'
// RUN: %{cc} -O0 -mcode-object-version=4 | %{notes} | grep -x 'k: none'
// RUN: llvm-readelf --notes %t.hsaco | grep -B2 hidden_printf_buffer | grep 'offset: *32$'
#include "mini.h"

KERNEL void k(int n) { printf("n=%d\n", n); }
