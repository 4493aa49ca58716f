// MLIR names no triple and no CPU. For HIP it sends seven words a call; for OpenCL it calls printf
// with a float, a half and an i8 that are not promoted.
//
// REQUIRES: mlir
// DEFINE: %{translate} = --reconcile-unrealized-casts | sed '/^module/d; /^}/d' \
// DEFINE:   | %{mlir-bin}/mlir-translate --no-implicit-module --mlir-to-llvmir
// DEFINE: %{launch} = %{execute} --arg i32:-3 --arg f32:1.5 --arg f16:0.25 --arg i8:-7 \
// DEFINE:   --arg i64:-5000000000
//
// RUN: %{mlir-bin}/mlir-opt %s --convert-gpu-to-rocdl='chipset=gfx90a runtime=HIP' %{translate} \
// RUN:   | %{run-pass} | %{launch} | %{check-all}
// RUN: %{mlir-bin}/mlir-opt %s --convert-gpu-to-rocdl='chipset=gfx90a runtime=OpenCL' %{translate} \
// RUN:   | %{run-pass} | %{launch} | %{check-all}
//
// The same, as MLIR 22.1 wrote it.
// RUN: %{run-pass} %S/Inputs/mlir-hip.ll | %{launch} | %{check-all}
// RUN: %{run-pass} %S/Inputs/mlir-opencl.ll | %{launch} | %{check-all}
// RUN: %{opt} -mtriple=amdgcn-amd-amdhsa -O2 %S/Inputs/mlir-hip.ll | %{launch} | %{check-all}
// RUN: hcprintf lower %S/Inputs/mlir-opencl.ll -o - | %{launch} | %{check-all}
//
// CHECK:      i=-3 f=1.500000 h=0.250000 b=-7 x=-5000000000 lit
// CHECK-NEXT: plain
gpu.module @m {
  gpu.func @k(%i: i32, %f: f32, %h: f16, %b: i8, %x: index) kernel {
    gpu.printf "i=%d f=%f h=%f b=%d x=%ld lit\n", %i, %f, %h, %b, %x : i32, f32, f16, i8, index
    gpu.printf "plain\n"
    gpu.return
  }
}
