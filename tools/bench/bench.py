#!/usr/bin/env python3
"""Measures what a print costs, beside Clang's own lowering, and prints Markdown tables.

It writes its plots into the build tree, or with --update beside the page.
"""

import argparse
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import compile_cost
import firing_cost
import library_cost
import option_cost
import resting_cost
import sources
from comparison import Comparison
from report import Findings, Report
from toolchain import ROOT, BenchError, Build, Toolchain

Groups = dict[str, Callable[[Comparison], None]]
COUNTS: Groups = {
    "waves": firing_cost.waves,
    "arguments": firing_cost.arguments,
    "lengths": firing_cost.lengths,
    "three-scalars": firing_cost.three_scalars,
    "run-time-lines": firing_cost.run_time_lines,
    "kernels": resting_cost.kernels,
    "loop": resting_cost.loop,
    "assert": resting_cost.asserts,
    "run-time-text": resting_cost.run_time_text,
    "code": resting_cost.code,
    "silence": option_cost.fixed_silence,
    "asleep": option_cost.asleep,
    "launch-registers": option_cost.launch_registers,
    "own-traffic": option_cost.own_traffic,
    "own-registers": option_cost.own_registers,
}
TIMES: Groups = {
    "compile-time": compile_cost.compile_time,
    "growth": compile_cost.growth,
    "idle": compile_cost.idle,
    "loading": library_cost.loading,
    "listener": library_cost.listener,
}
GROUPS = COUNTS | TIMES
# Each has a place of its own in the page, so that a quiet machine is needed only for the times.
SECTIONS = {"counts": COUNTS, "times": TIMES}
# These measure the pass or the host library alone, which do the same work for every GPU.
FIRST_GPU_ONLY = ("growth", "idle", "loading", "listener")
BEGIN, END = "<!-- tools/bench/bench.py --update writes the {} from here -->", "<!-- to here -->"


def downloads() -> Path:
    """Where tools/install-deps.sh puts what apt lacks."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("HCPRINTF_DOWNLOADS") or cache / "hcprintf")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = ", ".join([*SECTIONS, *GROUPS])
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"what to measure: {names} (all)")
    add("--build", type=Path, default=ROOT / "build", metavar="DIR", help="the build tree")
    libraries = downloads() / "device-libs" / "lib" / "amdgcn" / "bitcode"
    add("--device-libs", type=Path, default=libraries, metavar="DIR", help="AMD's bitcode")
    add("--gpu", action="append", help="a target; may be repeated (gfx90a and gfx1100)")
    add("--ours", action="store_true", help="leave out Clang's own lowering")
    add("--at", type=int, action="append", metavar="N", help="a point of a sweep; may be repeated")
    add("--kernel", action="append", choices=sources.REAL_KERNELS, help="may be repeated (all)")
    add("--repeats", type=int, default=5, metavar="N", help="repeat each timing N times (5)")
    add("--details", action="store_true", help="print the tables behind the headlines too")
    add("--check", action="store_true", help="exit with 1 if a target is missed")
    add("--update", type=Path, metavar="PAGE", help="rewrite the tables in PAGE, and its plots")
    arguments = parser.parse_args()
    for group in arguments.groups:
        if group not in SECTIONS and group not in GROUPS:
            parser.error(f"'{group}' is not one of {names}")
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    is_partial = (
        GROUPS.keys() & arguments.groups or arguments.ours or arguments.at or arguments.kernel
    )
    if arguments.update and is_partial:
        parser.error("--update needs all the counts or all the times, or the page would lose rows")
    arguments.groups = arguments.groups or list(SECTIONS)
    arguments.kernel = arguments.kernel or sources.REAL_KERNELS
    arguments.gpu = list(dict.fromkeys(arguments.gpu or ["gfx90a", "gfx1100"]))
    return arguments


def prepare(build: Build, gpu: str, arguments: argparse.Namespace) -> Comparison:
    libraries: Path = arguments.device_libs
    if not arguments.ours and not (libraries / "ockl.bc").exists():
        raise BenchError(f"{libraries} has no ockl.bc: run tools/install-deps.sh test")
    build = replace(build, scratch=Path(tempfile.mkdtemp(dir=build.scratch)))
    clang = None if arguments.ours else Toolchain.clang(build, gpu, libraries)
    choices = (arguments.repeats, arguments.at or (), arguments.kernel)
    return Comparison(clang, Toolchain.ours(build, gpu), Findings(), downloads(), *choices)


def measure(build: Build, names: list[str], arguments: argparse.Namespace) -> Report:
    comparisons = [prepare(build, gpu, arguments) for gpu in arguments.gpu]
    for group in dict.fromkeys(group for name in names for group in SECTIONS.get(name, [name])):
        print(f"Measuring {group}", file=sys.stderr)
        # Counts do not suffer from a busy machine, so the GPUs take those side by side.
        with ThreadPoolExecutor(len(comparisons) if group in COUNTS else 1) as pool:
            list(pool.map(GROUPS[group], comparisons[: 1 if group in FIRST_GPU_ONLY else None]))
    version = build.llvm("llvm-config", "--version").output.strip()
    return Report(version, {c.gpu: c.findings for c in comparisons})


def split_page(page: Path, section: str) -> tuple[str, str]:
    begin = BEGIN.format(section)
    parts = re.fullmatch(f"(.*{begin}\n).*?({END}.*)", page.read_text(), re.DOTALL)
    if not parts:
        raise BenchError(f"{page} lacks the lines '{begin}' and '{END}'")
    return parts[1], parts[2]


def replace_file(path: Path, text: str) -> None:
    draft = path.with_name(path.name + ".new")
    draft.write_text(text)
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)


def publish(report: Report, arguments: argparse.Namespace) -> None:
    print(report.headlines(), flush=True)
    if arguments.details:
        print(report.details(), flush=True)
    page: Path = arguments.update or arguments.build / "benchmark"
    # A part of a sweep must not replace the plot of the whole.
    for name, plot in ({} if arguments.at or arguments.ours else report.plots()).items():
        path = page.with_name(f"{page.stem}-{name}")
        replace_file(path, plot.svg())
        print(f"Wrote {path}", file=sys.stderr)


def benchmark(arguments: argparse.Namespace, scratch: Path) -> bool:
    """Returns whether every target is met."""
    build = Build.open(arguments.build.resolve(), scratch)
    if not arguments.update:
        report = measure(build, arguments.groups, arguments)
        publish(report, arguments)
        return not report.misses_a_target()
    for section in arguments.groups:
        split_page(arguments.update, section)  # Fail before the long part.
    met = True
    for section in arguments.groups:
        report = measure(build, [section], arguments)
        publish(report, arguments)
        before, after = split_page(arguments.update, section)
        replace_file(arguments.update, "\n".join([before, report.headlines(), after]))
        met &= not report.misses_a_target()
    return met


def main() -> None:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory(prefix="hcprintf-bench-") as scratch:
            met = benchmark(arguments, Path(scratch))
    except (BenchError, OSError) as error:
        sys.exit(f"bench.py: {error}")
    if arguments.check and not met:
        sys.exit("bench.py: a target is missed")


if __name__ == "__main__":
    main()
