"""How the pass's own time and memory grow with its input."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import median

import kernels
from costs import Row
from toolchain import BenchError, Build, Toolchain

SMALL, LARGE = 1_000, 10_000
MAX_GROWTH = 12
MAX_IDLE_SHARE = 0.01
IDLE_HEADINGS = ("Measure", "hcprintf", "Target", "Met")
GROWTH_HEADINGS = ("Measure", f"At {SMALL:,}", f"At {LARGE:,}", "Ratio", "Target", "Met")
SHAPES: dict[str, Callable[[int], str]] = {
    "prints in one kernel": kernels.sites_in_one_kernel,
    "prints, ten to a kernel": kernels.sites_in_many_kernels,
    "calls above one print": kernels.call_chain,
}


@dataclass(frozen=True)
class Usage:
    milliseconds: float
    megabytes: float


def plugin_seconds(report: str) -> float:
    """The CPU time of the plugin's passes in LLVM's timing report: the column before wall time."""
    rows = re.findall(r"([\d.]+) \( *[\d.]+%\) +[\d.]+ \( *[\d.]+%\) +\S*hcprintf", report, re.I)
    if not rows:
        raise BenchError("LLVM's timing report has none of the plugin's passes")
    return sum(map(float, rows))


def lower(toolchain: Toolchain, source: str, repeats: int) -> Usage:
    """Runs the pass alone, on what Clang's frontend makes of `source`."""
    build = toolchain.build
    toolchain.compile(source, "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes")
    options = ("-passes=hcprintf", "-time-passes", "-disable-output", "-disable-verify")
    runs = [
        build.llvm("opt", f"-load-pass-plugin={build.plugin}", *options, toolchain.output)
        for _ in range(repeats)
    ]
    # Not the least: a short run can miss all the noise that a long one meets, which skews a ratio.
    seconds = median(plugin_seconds(run.errors) for run in runs)
    return Usage(1000 * seconds, min(run.peak_bytes for run in runs) / 1e6)


def growth_row(measure: str, small: float, large: float, unit: str) -> Row:
    figures = (f"{small:,.1f} {unit}", f"{large:,.1f} {unit}", f"{large / small:.1f}")
    return Row((measure, *figures, str(MAX_GROWTH)), large <= MAX_GROWTH * small)


def growth(build: Build, gpu: str, repeats: int) -> Iterator[Row]:
    frontend = Toolchain.bare(build, gpu)
    floor = lower(frontend, kernels.kernel(), repeats).megabytes
    for name, shape in SHAPES.items():
        small, large = (lower(frontend, shape(size), repeats) for size in (SMALL, LARGE))
        yield growth_row(f"Time, {name}", small.milliseconds, large.milliseconds, "ms")
        yield growth_row(f"Memory, {name}", small.megabytes - floor, large.megabytes - floor, "MB")


def idle(build: Build, gpu: str, repeats: int) -> Iterator[Row]:
    source = kernels.without_prints(20)
    ours, bare = Toolchain.ours(build, gpu), Toolchain.bare(build, gpu)
    spent = min(
        plugin_seconds(ours.compile(source, "-c", "-ftime-report").errors) for _ in range(repeats)
    )
    share = spent / min(bare.compile(source, "-c").cpu_seconds for _ in range(repeats))
    measure = "Share of the -O2 compile of 20 kernels with no print"
    yield Row((measure, f"{share:.2%}", f"{MAX_IDLE_SHARE:.0%}"), share < MAX_IDLE_SHARE)


# Each is a table of its own: title, headings and rows.
GROUPS = {
    "growth": ("How the pass scales", GROWTH_HEADINGS, growth),
    "idle": ("With nothing to lower", IDLE_HEADINGS, idle),
}
