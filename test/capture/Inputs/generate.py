#!/usr/bin/env python3
"""Writes kernels that invite a wrong guess, and compares what they print with glibc.

Half of the cases are hand-made __ockl_* sequences, whose lengths belong to other strings, are cut,
narrowed or run past the NUL, and whose handles go through branches. The others write to their
strings and formats through aliases. AMD's device libraries must print the same, which shows that
every sequence is a valid one.
"""

import argparse
import random
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
CASES = 40
N = 3
SHORT, LONG, HUGE = "abc", "hello, wide world", "0123456789" * 26 + "end"
# Expressions, and the text that each holds. `own` is a stack array.
STRINGS = {
    "a": LONG,
    "b": SHORT,
    "huge": HUGE,
    "(a + 7)": LONG[7:],
    "(a + n)": LONG[N:],
    '"literal"': "literal",
    '""': "",
    "(n > 1 ? a : b)": LONG,
    "own": "on the stack",
}
# Each leaves strlen(S) + 1 in `length`.
LOOPS = [
    "{ const char *e = S; while (*e++); length = e - S; }",
    "{ const char *s = S, *e = s; while (*e) ++e; length = e - s + 1; }",
    "{ const char *s = S; u64 i = 0; while (s[i]) ++i; length = i + 1; }",
    "{ const char *s = S; int i = 0; do ++i; while (s[i - 1]); length = i; }",
    "{ const char *s = S; length = 1; for (; *s; ++s) ++length; }",
    "{ const char *s = S, *e = s; if (s) while (*e++); length = e - s; }",
    "{ const char *s = S; length = 0; if (s) while (s[length++]); }",
]
CHANGES: dict[str, Callable[[int], int]] = {
    "length": lambda n: n,
    "(int)length": lambda n: n,
    "length - 1": lambda n: n - 1,
    "length - 2": lambda n: n - 2,
    "length + 1": lambda n: n + 1,
    "length + 2": lambda n: n + 2,
    "length - n": lambda n: n - N,
    "length / 2": lambda n: n // 2,
    "(unsigned char)length": lambda n: n % 256,
    "(unsigned char)(length + 1)": lambda n: (n + 1) % 256,
    "length & 3": lambda n: n % 4,
    "n > 2 ? 1 : length": lambda n: 1,
    "n > 5 ? 1 : length": lambda n: n,
    "3": lambda n: 3,
}
# Each appends with PUT, and leaves the handle in `h`.
ROUTES = [
    "h = PUT(h);",
    "h = PUT(h);",
    "{ u64 other = h; h = PUT(other); }",
    "if (n > 2) h = PUT(h); else h = STRING(h, \"no\", 3, 0);",
    "h = n < 2 ? STRING(h, \"no\", 3, 0) : PUT(h);",
    "h = PUT(same(h));",
    f"for (int i = {N}; i <= n; ++i) h = PUT(h);",
    "{ u64 other = 0; if (n) other = h; h = PUT(other); }",
]
# Each stores C at index I of the array T.
WRITES = [
    "",
    "T[I] = C;",
    "T[I + n - 3] = C;",
    "if (n > 2) T[I] = C;",
    "if (n > 5) T[I] = C;",
    "{ char *p = T; char **pp = &p; (*pp)[I] = C; }",
    "*(char *)((u64)T + I) = C;",
    "{ char spare[4]; u64 gap = (u64)T - (u64)spare; *(char *)((u64)spare + gap + I) = C; }",
    "{ u64 gap; gap = (u64)(T + I) - (u64)&gap; poke_relative(&gap, C); }",
    "poke(T + I, C);",
    "{ struct { char *p; } holder = {T}; poke(holder.p + I, C); }",
    "{ char spare[16]; (n > 2 ? T : spare)[I] = C; }",
    "{ const char from[] = {C}; __builtin_memcpy(T + I, from, 1); }",
    "__builtin_memset(T + I, C, 1);",
    "for (char *p = T; *p; ++p) if (p - T == I) *p = C;",
]
PRELUDE = f"""#include "sequence.h"
#define APART static DEV __attribute__((noinline))
APART u64 same(u64 value) {{ return value; }}
APART void poke(char *at, char c) {{ *at = c; }}
APART void poke_relative(u64 *gap, char c) {{ *(char *)((u64)gap + *gap) = c; }}
#define PARAMETERS const char *a, const char *b, const char *huge, int n
#ifdef HOST_REF
KERNEL void k(PARAMETERS);
int main() {{ k("{LONG}", "{SHORT}", "{HUGE}", {N}); }}
#endif
"""


def is_valid(text: str, length: int) -> bool:
    """AMD's host needs a zero in the last word, and no word after the one that has it."""
    if length <= len(text):
        return length > 0 and length % 8 != 0
    return (length - 1) // 8 == len(text) // 8


def measured_string(dice: random.Random) -> tuple[str, str, str]:
    """Statements that measure some string, and then the string and length to append."""
    while True:
        string = dice.choice(list(STRINGS))
        measured = string if dice.random() < 0.6 else dice.choice(list(STRINGS))
        change = "length" if dice.random() < 0.3 else dice.choice(list(CHANGES))
        text, code = STRINGS[string], dice.choice(LOOPS).replace("S", measured)
        if string == "own" and dice.random() < 0.5:
            code, text = code + " own[12] = '!';", text + "!"
        length = CHANGES[change](len(STRINGS[measured]) + 1)
        # Only the stack array has bytes after its NUL.
        if is_valid(text, length) and (length <= len(text) + 1 or string == "own"):
            return code, string, change


def sequence_case(dice: random.Random, number: int) -> str:
    form = f"{number} [%s] %d\n"
    code, string, length = measured_string(dice)
    whole = dice.choice(LOOPS).replace("S", "format")
    cut = f"length = {len(form)};" if len(form) % 8 else whole
    steps = [
        'char own[24] = "on the stack"; u64 length;',
        dice.choice(["const char format[]", "const char *format"]) + f' = "{form[:-1]}\\n";',
        dice.choice([whole, whole, cut, f"length = {len(form) + 1};"]),
        "u64 h = STRING(BEGIN(), format, length, 0);",
        code,
        f"\n#define PUT(handle) STRING(handle, {string}, {length}, 0)\n",
        dice.choice(ROUTES),
        "\n#undef PUT\n",
        "own[0] = 'X';" if dice.random() < 0.2 else "",
        "WORD(h, n + own[0], 1);",
    ]
    return " ".join(steps)


def alias_case(dice: random.Random, number: int) -> str:
    if dice.random() < 0.5:
        text, index, letter = "hello", dice.randrange(5), dice.choice(["'J'", "0"])
        show = f'printf("{number} [%s] %d\\n", text, text[0]);'
    else:
        text, index, letter = f"<%d> {number}\\n", 2, dice.choice(["'x'", "'o'", "'c'"])
        show = "printf(text, 25 * n);"
    write = dice.choice(WRITES).replace("T", "text").replace("I", str(index)).replace("C", letter)
    storage = dice.choice(["", "", "static "])
    before = dice.choice(["", show])
    return f'{storage}char text[] = "{text}"; {before} {write} {show}'


def write_kernel(seed: int) -> str:
    dice = random.Random(seed)
    cases = [dice.choice([sequence_case, alias_case])(dice, i) for i in range(CASES)]
    bodies = [f"APART void case{i}(PARAMETERS) {{ {case} }}\n" for i, case in enumerate(cases)]
    calls = "".join(f"case{i}(a, b, huge, n); " for i in range(CASES))
    return "".join([PRELUDE, *bodies, f"KERNEL void k(PARAMETERS) {{ {calls}}}\n"])


def run(command: str) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        sys.exit(f"FAILED: {command}\n{result.stdout}{result.stderr}")
    return result


def list_builds(args: argparse.Namespace, source: str, seed: int) -> dict[str, str]:
    """Commands that end in the flag for their output."""
    hip = f"{source} --offload-device-only --no-gpu-bundle-output -nogpuinc"
    hip = f"clang++ -x hip {hip} --offload-arch=gfx90a"
    plain = f"clang++ -x c++ {source} --target=amdgcn-amd-amdhsa -mcpu=gfx90a -fvisibility=hidden"
    plugin = shlex.quote(str(args.plugin))
    return {
        "AMD's libraries": f"{hip} -O0 --rocm-device-lib-path={shlex.quote(str(args.libraries))}",
        "HIP at -O0": f"{hip} -O0 -nogpulib -fpass-plugin={plugin}",
        "HIP at -O2": f"{hip} -O2 -nogpulib -fpass-plugin={plugin}",
        "C++": f"{plain} -O{2 * (seed % 2)} -nogpulib -fpass-plugin={plugin}",
        "optimised first": f"{hip} -O{'2z13'[seed % 4]} -nogpulib -c -emit-llvm -o - "
        f"| opt -load-pass-plugin {plugin} -passes=hcprintf,globaldce "
        "| clang -x ir - --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O1",
    }


def check_batch(args: argparse.Namespace, seed: int) -> None:
    path = args.work / "kernel.hip"
    path.write_text(write_kernel(seed))
    source = shlex.join([str(path), "-w", f"-I{HERE}", f"-I{HERE.parents[1] / 'Inputs'}"])
    out = shlex.quote(str(args.work / "out"))
    right = run(f"clang++ -x c++ {source} -DHOST_REF -fno-builtin -o {out} && {out}").stdout
    launch = shlex.join(f"--arg=str:{text}" for text in (LONG, SHORT, HUGE)) + f" --arg=i32:{N}"
    trips = []
    for name, command in list_builds(args, source, seed).items():
        result = run(f"{command} -o {out} && hcprintf run {out} {launch} --stats")
        if result.stdout != right:
            wrong = set(result.stdout.splitlines()) ^ set(right.splitlines())
            sys.exit(f"seed {seed}, {name}: these lines differ from glibc's: {wrong}\n{command}")
        trips.append(int(result.stderr.split("round trips: ")[1].split()[0]))
    if max(trips[1:]) >= trips[0] * 0.9:
        sys.exit(f"seed {seed}: round trips {trips}, so nothing was packed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--plugin", "--libraries", "--work"):
        parser.add_argument(name, type=Path, required=True)
    for name in ("--seed", "--batches"):
        parser.add_argument(name, type=int, required=True)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for seed in range(args.seed, args.seed + args.batches):
        check_batch(args, seed)
    print(f"{args.batches * CASES} cases passed")


if __name__ == "__main__":
    main()
