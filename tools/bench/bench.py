#!/usr/bin/env python3
"""Measures what a print costs, beside Clang's own lowering, and prints Markdown tables."""

import argparse
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import compile_cost
import firing_cost
import resting_cost
import sources
from comparison import Comparison
from report import Report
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
}
TIMES: Groups = {
    "compile-time": compile_cost.compile_time,
    "inlined-time": compile_cost.inlined_time,
    "growth": compile_cost.growth,
    "idle": compile_cost.idle,
}
GROUPS = COUNTS | TIMES
# Each has a place of its own in the page, so that a quiet machine is needed only for the times.
SECTIONS = {"counts": COUNTS, "times": TIMES}
# These measure the pass alone, which does the same work for every GPU.
FIRST_GPU_ONLY = ("growth", "idle")
BEGIN, END = "<!-- tools/bench/bench.py --update writes the {} from here -->", "<!-- to here -->"


def default_libraries() -> Path:
    """Where tools/install-deps.sh puts them."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    downloads = Path(os.environ.get("HCPRINTF_DOWNLOADS") or cache / "hcprintf")
    return downloads / "device-libs" / "lib" / "amdgcn" / "bitcode"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = ", ".join([*SECTIONS, *GROUPS])
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"what to measure: {names} (all)")
    add("--build", type=Path, default=ROOT / "build", metavar="DIR", help="the build tree")
    add(
        "--device-libs", type=Path, default=default_libraries(), metavar="DIR", help="AMD's bitcode"
    )
    add("--gpu", action="append", help="a target; may be repeated (gfx90a and gfx1100)")
    add("--ours", action="store_true", help="leave out Clang's own lowering")
    add("--at", type=int, action="append", metavar="N", help="a point of a sweep; may be repeated")
    add("--kernel", action="append", choices=sources.REAL_KERNELS, help="may be repeated (all)")
    add("--repeats", type=int, default=5, metavar="N", help="repeat each timing N times (5)")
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
    arguments.gpu = arguments.gpu or ["gfx90a", "gfx1100"]
    return arguments


def measure(build: Build, names: list[str], arguments: argparse.Namespace) -> Report:
    libraries: Path = arguments.device_libs
    if not arguments.ours and not (libraries / "ockl.bc").exists():
        raise BenchError(f"{libraries} has no ockl.bc: run tools/install-deps.sh test")
    report = Report(build.llvm("llvm-config", "--version").output.strip())
    for group in (group for name in names for group in SECTIONS.get(name, [name])):
        for gpu in arguments.gpu[: 1 if group in FIRST_GPU_ONLY else None]:
            print(f"Measuring {group} for {gpu}", file=sys.stderr)
            clang = None if arguments.ours else Toolchain.clang(build, gpu, libraries)
            choices = (arguments.repeats, arguments.at or (), arguments.kernel)
            GROUPS[group](Comparison(clang, Toolchain.ours(build, gpu), report, *choices))
    return report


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


def update_page(page: Path, section: str, report: Report) -> None:
    before, after = split_page(page, section)
    replace_file(page, "\n".join([before, str(report), after]))
    for name, plot in report.plots.items():
        replace_file(page.with_name(f"{page.stem}-{name}"), plot.svg())


def benchmark(arguments: argparse.Namespace, scratch: Path) -> bool:
    """Returns whether every target is met."""
    build = Build.open(arguments.build.resolve(), scratch)
    if not arguments.update:
        report = measure(build, arguments.groups, arguments)
        print(report)
        return not report.misses_a_target()
    for section in arguments.groups:
        split_page(arguments.update, section)  # Fail before the long part.
    met = True
    for section in arguments.groups:
        report = measure(build, [section], arguments)
        print(report, flush=True)
        update_page(arguments.update, section, report)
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
