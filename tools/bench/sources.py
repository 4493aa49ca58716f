"""The HIP sources that are measured."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_letters

ASLEEP = "control=launch;only=none"
# It makes no instruction, but the compiler may not remove a branch to it.
NOTHING = "__builtin_amdgcn_wave_barrier();"
GREETING = '#include "mini.h"\nKERNEL void k() { printf("hello\\n"); }\n'
UNIFORM_LOAD = "weights[round]"
COLD_ASSERT = "CHECK(j < n);"
COLD_STRING = 'if (__builtin_expect(j >= n, 0)) printf("%s: index %d\\n", (const char *)in, j);'
COLD_FORMAT = "if (__builtin_expect(j >= n, 0)) printf((const char *)in, j, n);"
# Prints for `gather`, whose arguments nothing else needs.
COSTLY_PRINTS = {
    "a division": 'printf("%d\\n", j / n);',
    "a load": 'printf("%f\\n", out[j + round]);',
    "floating point": 'printf("%f\\n", __builtin_sqrtf(sum * sum + j));',
    "a choice of strings": 'printf("%s\\n", j & round ? "odd" : "even");',
    "a run-time `%s`": 'printf("%s\\n", (const char *)in + j);',
}
# A name, a print for `kernel`, and its `text`.
RUN_TIME_PRINTS = (
    ("a `%s` of 16 bytes", 'printf("%s %d\\n", text, i);', "s" * 16),
    ("a `%s` of 256 bytes", 'printf("%s %d\\n", text, i);', "s" * 256),
    ("a format of 16 bytes", "printf(text, i, n, x);", "i=%d n=%d x=%.2f"),
    ("a format of 256 bytes", "printf(text, i, n, x);", "i=%d n=%d x=%.2f".rjust(256, "s")),
    ("32 different formats", "printf(text + i, i, n, x);", "i=%d n=%d x=%.2f".rjust(48, "s")),
)

# A conversion and a value each.
Values = Sequence[tuple[str, str]]
LOOP_VALUES: Values = (
    *(("%d", "j"), ("%d", "n"), ("%d", "round"), ("%f", "sum")),
    *(("%u", "LANE"), ("%p", "in"), ("%d", "rounds"), ("%p", "out + LANE")),
)
REPORTED_VALUES: Values = tuple(zip(("%f", "%d", "%d", "%f", "%d", "%p"), "abcdef", strict=True))
# Of 32 and 64 bits, and both uniform and not. `{}` stands for the argument's number.
MIXED_VALUES: Values = (
    *(("%d", "i + {}"), ("%f", "x + {}"), ("%u", "n + {}")),
    *(("%p", "v + i + {}"), ("%g", "x * (i + {})"), ("%ld", "(long)n << {}")),
)

KERNEL_FOLDER = Path(__file__).resolve().parent / "kernels"
REAL_KERNELS = sorted(path.stem for path in KERNEL_FOLDER.glob("*.hip"))
# Each of them takes three buffers and a size.
REAL_LAUNCH = ("--block=64", *["--arg=buf:4194304"] * 3, "--arg=i32:64")


def print_of(values: Values, text: str = "") -> str:
    conversions = " ".join(conversion for conversion, _ in values)
    return f'printf("{text}{conversions}\\n"{"".join(f", {value}" for _, value in values)});'


def real_kernel(name: str, count: int, hinted: bool) -> str:
    """A kernel whose check prints `count` values. With 0 the check stays, and does nothing."""
    action = print_of(REPORTED_VALUES[:count], "bad value: ") if count else NOTHING
    condition = "__builtin_expect(failed, 0)" if hinted else "failed"
    return f"""#define REPORT_IF(failed, a, b, c, d, e, f) if ({condition}) {action}
#include "{KERNEL_FOLDER / name}.hip"
"""


def cold_print(count: int, hinted: bool) -> str:
    """A guard for `gather` that prints `count` values."""
    condition = "__builtin_expect(j >= n, 0)" if hinted else "j >= n"
    return f"if ({condition}) {print_of(LOOP_VALUES[:count], 'bad index: ')}"


def gather(guard: str = "", unrolls: bool = True) -> str:
    """A small loop with a uniform load, and a guard that is never meant to fire."""
    return f"""#include "check.h"
KERNEL void gather(float *out, const float *in, const int *indices, const float *weights, int n,
                   int rounds) {{
  float sum = 0;
  {"" if unrolls else "#pragma nounroll"}
  for (int round = 0; round < rounds; ++round) {{
    int j = indices[round * 256 + LANE];
    {guard}
    float value = in[j];
    sum += value * {UNIFORM_LOAD};
  }}
  out[LANE] = sum;
}}
"""


def gather_launch(rounds: int) -> tuple[str, ...]:
    return ("--block=32", *["--arg=buf:1048576"] * 4, "--arg=i32:64", f"--arg=i32:{rounds}")


def arguments(text: str = "") -> tuple[str, ...]:
    """What `hcprintf run` passes to the kernel below."""
    return ("--arg=i32:3", "--arg=f32:1.5", "--arg=buf:256", f"--arg=str:{text}")


def kernel(body: str = "", name: str = "k") -> str:
    return f"""#include "mini.h"
KERNEL void {name}(int n, float x, int *v, const char *text) {{
  int i = LANE;
{body}
  v[i] = n;
}}
"""


def three_scalars(site: int = 0) -> str:
    """A message of six words. Sites near each other differ in format and value."""
    letter = ascii_letters[site % len(ascii_letters)]
    return f'printf("{letter}=%d n=%d x=%f\\n", i + {site}, n, x);'


def guarded_prints(count: int, first: int = 0) -> str:
    return "\n".join(f"if (v[{s}] < 0) {three_scalars(s)}" for s in range(first, first + count))


def scalars(count: int) -> str:
    values = ", ".join(f"i + {k}" for k in range(count))
    return f'printf("{"%d " * count}\\n", {values});'


def mixed_scalars(count: int) -> str:
    kinds = (MIXED_VALUES[k % len(MIXED_VALUES)] for k in range(count))
    return print_of([(conversion, value.format(k)) for k, (conversion, value) in enumerate(kinds)])


def long_format(length: int) -> str:
    """A print of two scalars whose format has `length` bytes with its NUL, at least 7."""
    return print_of((("%d", "i"), ("%f", "x")), (ascii_letters * length)[: length - 7])


def sites_in_one_kernel(count: int) -> str:
    return kernel(guarded_prints(count))


def sites_in_many_kernels(count: int) -> str:
    return "".join(kernel(guarded_prints(10, s), f"k{s}") for s in range(0, count, 10))


def call_chain(depth: int) -> str:
    """A kernel whose only print is `depth` calls away."""
    head = "static DEV __attribute__((noinline)) void f{}(int i, int n, float x)"
    links = [f"{head.format(k)} {{ f{k - 1}(i + 1, n, x); }}\n" for k in range(1, depth)]
    return (
        f'#include "mini.h"\n{head.format(0)} {{ {three_scalars()} }}\n'
        + "".join(links)
        + kernel(f"f{depth - 1}(i, n, x);")
    )


def without_prints(count: int) -> str:
    loop = "for (int r = 0; r < n; ++r) v[r * {} + i] += v[r] * x;"
    return "".join(kernel(loop.format(k + 2), f"k{k}") for k in range(count))
