#!/usr/bin/env python3
"""usage: large.py constant|run-time BYTES ARGUMENTS EXPECTED

Writes IR for one print with a format of so many bytes and so many arguments, numbers and strings
in turn. EXPECTED gets what it prints when the kernel's argument is 3, and then its result.
"""

import sys
from pathlib import Path


def main() -> None:
    kind, size, count, expected = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
    conversions = "".join(("%d ", "%3s ")[i % 2] for i in range(count))
    filler = ("0123456789" * (size // 10 + 1))[: size - len(conversions)]
    numbers = "".join(f"  %n{i} = add i32 %n, {i}\n" for i in range(0, count, 2))
    word = ", ptr addrspace(1) @word"
    arguments = "".join(word if i % 2 else f", i32 %n{i}" for i in range(count))
    # A variable may have changed by the time of the print.
    storage = {"constant": "constant", "run-time": "global"}[kind]
    print(f"""target triple = "amdgcn-amd-amdhsa"
@format = protected addrspace(1) {storage} [{size + 1} x i8] c"{filler}{conversions}\\00"
@word = protected addrspace(1) global [3 x i8] c"ab\\00"
@result = private addrspace(1) constant [5 x i8] c"\\0A%d\\0A\\00"
declare i32 @printf(ptr addrspace(1), ...)
define amdgpu_kernel void @large(i32 %n) {{
{numbers}  %result = call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @format{arguments})
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @result, i32 %result)
  ret void
}}""")
    text = filler + conversions % tuple("ab" if i % 2 else 3 + i for i in range(count))
    Path(expected).write_text(f"{text}\n{len(text)}\n")


if __name__ == "__main__":
    main()
