; A loop's counter gets `nsw` or `nuw` back where the tests around it prove that it cannot wrap.
;
; RUN: %{run-pass} -S %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@format = private constant [2 x i8] c"\0A\00"
declare i32 @printf(ptr, ...)

define void @print() {
  call i32 (ptr, ...) @printf(ptr @format)
  ret void
}

; CHECK-LABEL: @signed(
; CHECK: %next = add nsw i32
define void @signed(i32 %start, i32 %end) {
  %enters = icmp slt i32 %start, %end
  br i1 %enters, label %before, label %after
before:
  br label %loop
loop:
  %i = phi i32 [ %start, %before ], [ %next, %loop ]
  call void @print()
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %end
  br i1 %done, label %after, label %loop
after:
  ret void
}

; CHECK-LABEL: @unsigned_and_turned_round(
; CHECK: %next = add nuw i32
define void @unsigned_and_turned_round(i32 %start, i32 %end) {
entry:
  %skips = icmp ule i32 %end, %start
  br i1 %skips, label %after, label %loop
loop:
  %i = phi i32 [ %next, %loop ], [ %start, %entry ]
  call void @print()
  %next = add i32 %i, 1
  %again = icmp ne i32 %end, %next
  br i1 %again, label %loop, label %after
after:
  ret void
}

; Each of these changes to the first function lets its counter wrap.
; DEFINE: %{wraps} = %{run-pass} -S | FileCheck %s --check-prefix=WRAPS
; RUN: sed 's/icmp slt/icmp sle/' %s | %{wraps}
; RUN: sed 's/slt i32 .start, .end/slt i32 %%start, 9/' %s | %{wraps}
; RUN: sed 's/label .before, label .after/label %%after, label %%before/' %s | %{wraps}
; RUN: sed 's/label .before, label .after/label %%before, label %%before/' %s | %{wraps}
; RUN: sed 's/\[ .start, .before/[ %%end, %%before/' %s | %{wraps}
; RUN: sed 's/add i32 .i, 1/add i32 %%i, 2/' %s | %{wraps}
; RUN: sed 's/icmp eq i32 .next/icmp eq i32 %%i/' %s | %{wraps}
; RUN: sed 's/icmp eq/icmp slt/' %s | %{wraps}
; WRAPS-LABEL: @signed(
; WRAPS: %next = add i32
; WRAPS-LABEL: @unsigned_and_turned_round(
