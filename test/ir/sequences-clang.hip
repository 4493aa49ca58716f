// Clang's sequences are packed to a format and arguments, and its strlen loops go, at -O0 too.
//
// What Clang emits, so that the checks below can fail.
// RUN: %{hip-ir} -O0 -fno-discard-value-names %s | FileCheck %s --check-prefix=STOCK
// STOCK: call i64 @__ockl_printf_begin
// STOCK: strlen.while
//
// DEFINE: %{lowered} = %{hip-ir} -fpass-plugin=%{plugin} -fno-discard-value-names -Rpass=hcprintf %s
// RUN: HCPRINTF_OPTIONS=inline=never %{lowered} -O0 2> %t.remarks > %t.ll
// RUN: FileCheck %s --implicit-check-not=@__ockl_ --implicit-check-not=strlen.while < %t.ll
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: HCPRINTF_OPTIONS=inline=never %{lowered} -O2 2> %t.remarks > %t.ll
// RUN: FileCheck %s --implicit-check-not=@__ockl_ --implicit-check-not=strlen.while < %t.ll
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
//
// Bitcode that was optimised before has the sequences in another shape.
// RUN: %{hip-ir} -O2 -fno-discard-value-names %s > %t.before.ll
// RUN: %{opt} -passes='hcprintf<inline=never>' -pass-remarks=hcprintf -S %t.before.ll \
// RUN:   2> %t.remarks | FileCheck %s --implicit-check-not=@__ockl_
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
#include "mini.h"

// No loop is left, and so no load of a byte.
// CHECK-LABEL: define {{.*}} @scalars(
// CHECK-NOT:   load i8
// CHECK-NOT:   br i1
// CHECK:       ret void
// REMARK: print of 'i=%d n=%d x=%f\n' sends 6 words in 1 round trip
KERNEL void scalars(int i, int n, float x) { printf("i=%d n=%d x=%f\n", i, n, x); }

// CHECK-LABEL: define {{.*}} @strings(
// CHECK-NOT:   load i8
// CHECK:       ret void
// REMARK: print of '%s and %s\n' sends at least 5 words
KERNEL void strings(const char *a, const char *b) { printf("%s and %s\n", a, b); }

// CHECK-LABEL: define {{.*}} @wide(
// CHECK-NOT:   load i8
// CHECK:       ret void
// REMARK: print of '%d%d%d%d%d%d%d%d%d\n' sends 13 words in 2 round trips
KERNEL void wide(int n, int *result) {
  *result = printf("%d%d%d%d%d%d%d%d%d\n", n, n, n, n, n, n, n, n, n);
}
