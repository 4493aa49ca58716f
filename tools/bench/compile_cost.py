"""What prints cost the compiler: its time, and how that and its memory grow with the input."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

import sources
from comparison import Comparison, span
from toolchain import BenchError, Toolchain

SMALL, LARGE = 1_000, 10_000
MAX_IDLE_SHARE = 0.01
SHAPES: dict[str, Callable[[int], str]] = {
    "prints in one kernel": sources.sites_in_one_kernel,
    "prints, ten to a kernel": sources.sites_in_many_kernels,
    "calls above one print": sources.call_chain,
}


@dataclass(frozen=True)
class Usage:
    milliseconds: float
    megabytes: float


def added_milliseconds(toolchain: Toolchain, prints: int, repeats: int) -> float:
    pair = (sources.sites_in_one_kernel(prints), sources.kernel())
    # Taken in turns, so that a busy spell weighs on both.
    turns = [[toolchain.compile(s, "-c").cpu_seconds for s in pair] for _ in range(repeats)]
    return 1000 * (min(full for full, _ in turns) - min(empty for _, empty in turns))


def compile_time(c: Comparison) -> None:
    added = c.measure(lambda toolchain: added_milliseconds(toolchain, 20, c.repeats))
    c.share_target("Compile time added by 20 prints", added, " ms", "1/8")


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


def growth(c: Comparison) -> None:
    frontend = Toolchain.bare(c.ours.build, c.gpu)
    floor = lower(frontend, sources.kernel(), c.repeats).megabytes
    table = c.table(f"The pass, at {SMALL:,} and {LARGE:,}", "Input", "ms", "MB")
    times, memories = [], []
    for name, shape in SHAPES.items():
        small, large = (lower(frontend, shape(size), c.repeats) for size in (SMALL, LARGE))
        times.append((small.milliseconds, large.milliseconds))
        memories.append((small.megabytes - floor, large.megabytes - floor))
        table.add(name, span(times[-1], "{:,.1f}"), span(memories[-1], "{:,.1f}"))
    for name, pairs, unit in (("time", times, "ms"), ("memory", memories, "MB")):
        measure = f"The pass's {name}, {LARGE:,} prints or calls against {SMALL:,}, at worst"
        c.growth_target(measure, *max(pairs, key=lambda pair: pair[1] / pair[0]), unit)


def idle(c: Comparison) -> None:
    source = sources.without_prints(20)
    bare = Toolchain.bare(c.ours.build, c.gpu)
    reports = (c.ours.compile(source, "-c", "-ftime-report").errors for _ in range(c.repeats))
    whole = min(bare.compile(source, "-c").cpu_seconds for _ in range(c.repeats))
    share = min(map(plugin_seconds, reports)) / whole
    measure = "The pass's share of compiling 20 kernels with no print"
    c.target(measure, "", f"{share:.2%}", f"{MAX_IDLE_SHARE:.0%}", share < MAX_IDLE_SHARE)
