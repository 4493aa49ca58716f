"""The HIP sources that are measured."""

from string import ascii_letters

UNIFORM_LOAD = "weights[round]"
COLD_PRINT = 'if (__builtin_expect(j >= n, 0)) printf("index %d not below %d\\n", j, n);'
COLD_ASSERT = "CHECK(j < n);"
COLD_STRING = 'if (__builtin_expect(j >= n, 0)) printf("%s: index %d\\n", (const char *)in, j);'
COLD_FORMAT = "if (__builtin_expect(j >= n, 0)) printf((const char *)in, j, n);"


def gather(guard: str = "") -> str:
    """A small loop with a uniform load, and a guard that is never meant to fire."""
    return f"""#include "check.h"
KERNEL void gather(float *out, const float *in, const int *indices, const float *weights, int n,
                   int rounds) {{
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {{
    int j = indices[round * 256 + LANE];
    {guard}
    float value = in[j];
    sum += value * {UNIFORM_LOAD};
  }}
  out[LANE] = sum;
}}
"""


# What `hcprintf run` passes to the kernel below.
ARGUMENTS = ("--arg=i32:3", "--arg=f32:1.5", "--arg=buf:256")


def kernel(body: str = "", name: str = "k") -> str:
    return f"""#include "mini.h"
KERNEL void {name}(int n, float x, int *v) {{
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
