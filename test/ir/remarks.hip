// Remarks say what each print sends, and why each kernel needs the buffer.
//
// DEFINE: %{cc} = %{hip-device} --offload-arch=gfx90a -S -emit-llvm %s -o %t.ll
// RUN: %{cc} -O2 -Rpass=hcprintf 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{cc} -O0 -Rpass=hcprintf 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{cc} -O2 2>&1 | count 0
// RUN: %{cc} -O2 -Rpass=some-other-pass 2>&1 | count 0
//
// RUN: rm -f %t.yaml && %{cc} -O2 -Xclang -opt-record-file -Xclang %t.yaml \
// RUN:   -Xclang -opt-record-passes -Xclang hcprintf 2>&1 | count 0
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml
// RUN: %{hip-ir} -gline-tables-only %s \
// RUN:   | %{run-pass} -disable-output -pass-remarks-output=%t.yaml 2>&1 | count 0
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml
#include "mini.h"

EXTERN_C DEV void elsewhere();

EXTERN_C DEV __attribute__((noinline)) void inner(int n, const char *text) {
  // The stream, two words of format and an argument.
  // CHECK: remarks.hip:[[#@LINE+7]]:3: remark: print of 'n is now %d\n' sends 4 words in 1 round trip [-Rpass=hcprintf]
  // YAML:      --- !Passed
  // YAML-NEXT: Pass: hcprintf
  // YAML-NEXT: Name: Print
  // YAML:      Line: [[#@LINE+3]], Column: 3
  // YAML-NEXT: Function: inner
  // YAML:      String: {{.*}}sends 4 words in 1 round trip
  printf("n is now %d\n", n);
  // CHECK: remarks.hip:[[#@LINE+1]]:3: remark: print of '%d%d%d%d%d\n' sends 8 words in 2 round trips
  printf("%d%d%d%d%d\n", n, n, n, n, n);
  // CHECK: remarks.hip:[[#@LINE+1]]:3: remark: print of '%2$d %1$-9s\n' sends at least {{.*}}; rewritten: strings cut and padded on the device, positional arguments put in order
  printf("%2$d %1$-9s\n", text, n);
  // CHECK: remarks.hip:[[#@LINE+1]]:3: remark: print with a format that the device reads at run time
  printf(text, n);
}

EXTERN_C DEV __attribute__((noinline)) void outer(int n, const char *text) { inner(n + 1, text); }

// CHECK: remarks.hip:[[#@LINE+4]]:{{.*}} remark: kernel talks needs the hostcall buffer: talks -> outer -> inner prints
// YAML:      Name: Hostcall
// YAML:      Line: [[#@LINE+2]],
// YAML-NEXT: Function: talks
KERNEL void talks(int n, const char *text) { outer(n, text); }

// CHECK: remark: kernel unsure needs the hostcall buffer: unsure -> elsewhere is defined elsewhere
KERNEL void unsure() { elsewhere(); }

KERNEL void quiet(int *out) { *out = 1; }
