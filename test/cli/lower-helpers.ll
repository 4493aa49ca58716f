; A frontend's prints pass through helpers of its own. `lower` makes of them what the plugin does.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %{opt} -mcpu=gfx90a -O2 %s | %{llc} -o plugin.o
; RUN: hcprintf lower %s -o - cpu=gfx90a | opt -mcpu=gfx90a -O2 | %{execute} --arg i32:3 | %{check-all}
; CHECK:      marked 3
; CHECK-NEXT: marked again 7
; CHECK-NEXT: plain 3
; CHECK-NEXT: in a struct 3
; CHECK-NEXT: shared 3
; CHECK-NEXT: shared 4

; A format that is read at run time would take several times the code.
; RUN: size() { llvm-size -A $1 | awk '$1 == ".text" { print $2 }'; }
; RUN: test $(size %t.o) -le $(($(size plugin.o) * 11 / 10))
; RUN: vgprs() { llvm-readelf --notes $1 | grep -F .vgpr_count; }
; RUN: diff <(vgprs %t.o) <(vgprs plugin.o)
; RUN: hcprintf lower %s -o out.bc remarks=on 2>&1 | grep -o "print of '[^']*'" | sort > formats
; RUN: %{opt} -mcpu=gfx90a -O2 %s -o out.bc -pass-remarks=hcprintf 2>&1 | grep -o "print of '[^']*'" \
; RUN:   | sort | diff - formats

; A frontend that wants its functions left apart still gets those that it marked.
; RUN: hcprintf lower %s --no-inline -o apart.ll remarks=on 2>&1 | grep "print of 'marked again"
; RUN: grep 'call .*@print_record(' apart.ll
; RUN: cat apart.ll | %{execute} --arg i32:3 | %{check-all}

target triple = "amdgcn-amd-amdhsa"

%record = type { ptr addrspace(4), i32 }

@marked = private addrspace(4) constant [11 x i8] c"marked %d\0A\00"
@again = private addrspace(4) constant [17 x i8] c"marked again %d\0A\00"
@plain = private addrspace(4) constant [10 x i8] c"plain %d\0A\00"
@in_struct = private addrspace(4) constant [16 x i8] c"in a struct %d\0A\00"
@shared = private addrspace(4) constant [11 x i8] c"shared %d\0A\00"

declare i32 @printf(ptr addrspace(4), ...)

define internal void @print_marked(ptr addrspace(4) %format, i32 %value) alwaysinline {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %format, i32 %value)
  ret void
}

define internal void @print_plain(ptr addrspace(4) %format, i32 %value) {
  %slot = alloca ptr addrspace(4), addrspace(5)
  store ptr addrspace(4) %format, ptr addrspace(5) %slot
  %loaded = load ptr addrspace(4), ptr addrspace(5) %slot
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %loaded, i32 %value)
  ret void
}

define internal void @print_record(ptr addrspace(5) %record) {
  %fields = load %record, ptr addrspace(5) %record
  %format = extractvalue %record %fields, 0
  %value = extractvalue %record %fields, 1
  call void @print_plain(ptr addrspace(4) %format, i32 %value)
  ret void
}

define internal void @print_shared(ptr addrspace(4) %format, i32 %value) noinline {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %format, i32 %value)
  ret void
}

define amdgpu_kernel void @k(i32 %n) {
  %record = alloca %record, addrspace(5)
  call void @print_marked(ptr addrspace(4) @marked, i32 %n)
  call void @print_marked(ptr addrspace(4) @again, i32 7)
  call void @print_plain(ptr addrspace(4) @plain, i32 %n)
  %fields = insertvalue %record { ptr addrspace(4) @in_struct, i32 poison }, i32 %n, 1
  store %record %fields, ptr addrspace(5) %record
  call void @print_record(ptr addrspace(5) %record)
  call void @print_shared(ptr addrspace(4) @shared, i32 %n)
  %next = add i32 %n, 1
  call void @print_shared(ptr addrspace(4) @shared, i32 %next)
  ret void
}
