// The high half of a register is either used as the encoding says, or refused: never the low one.
// LLVM 19 cannot assemble the instruction, and disassembles it without its halves.
//
// RUN: %{cc} -mcpu=gfx1100 %s -o %t.hsaco
// RUN: hcprintf run %t.hsaco --arg buf:4 --dump 0:u16 > %t.out 2>&1 || true
// RUN: grep -x -e 'arg 0: 1 3' %if !llvm22+ %{ -e '.*cannot decode this.*0xd7395000' %} %t.out
__attribute__((amdgpu_kernel)) void shift(unsigned *out) {
  __asm__ volatile("v_mov_b32 v0, 0x03000001\n"
                   ".long 0xd7395000, 0x00020088\n" // v_lshrrev_b16 v0.h, 8, v0.h
                   "v_mov_b32 %0, v0"
                   : "=v"(out[__builtin_amdgcn_workitem_id_x()])::"v0");
}
