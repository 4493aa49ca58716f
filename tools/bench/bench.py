#!/usr/bin/env python3
"""Measures what a print costs, beside Clang's own lowering, and prints Markdown tables."""

import argparse
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import costs
import scaling
from toolchain import ROOT, BenchError, Build, Toolchain

GROUPS = [*costs.GROUPS, *scaling.GROUPS]
VERDICTS = {True: "yes", False: "**no**", None: ""}
BEGIN, END = "<!-- tools/bench/bench.py --update writes from here -->", "<!-- to here -->"


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[costs.Row]

    def __str__(self) -> str:
        body = [(*row.cells, VERDICTS[row.met]) for row in self.rows]
        lines = [self.headings, ["---"] * len(self.headings), *body]
        return f"### {self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def default_libraries() -> Path:
    """Where tools/install-deps.sh puts them."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    downloads = Path(os.environ.get("HCPRINTF_DOWNLOADS") or cache / "hcprintf")
    return downloads / "device-libs" / "lib" / "amdgcn" / "bitcode"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"what to measure: {', '.join(GROUPS)} (all)")
    add("--build", type=Path, default=ROOT / "build", metavar="DIR", help="the build tree")
    add(
        "--device-libs", type=Path, default=default_libraries(), metavar="DIR", help="AMD's bitcode"
    )
    add("--gpu", action="append", help="a target; may be repeated (gfx90a and gfx1100)")
    add("--repeats", type=int, default=5, metavar="N", help="repeat each timing N times (5)")
    add("--check", action="store_true", help="exit with 1 if a target is missed")
    add("--update", type=Path, metavar="PAGE", help="replace the tables in this Markdown page")
    arguments = parser.parse_args()
    for group in arguments.groups:
        if group not in GROUPS:
            parser.error(f"'{group}' is not one of {', '.join(GROUPS)}")
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    if arguments.update and arguments.groups:
        parser.error("--update needs every group, or the page would lose rows")
    arguments.groups = arguments.groups or GROUPS
    arguments.gpu = arguments.gpu or ["gfx90a", "gfx1100"]
    return arguments


def cost_tables(build: Build, arguments: argparse.Namespace) -> Iterator[Table]:
    groups = [group for name, group in costs.GROUPS.items() if name in arguments.groups]
    if not groups:
        return
    libraries: Path = arguments.device_libs
    if not (libraries / "ockl.bc").exists():
        raise BenchError(f"{libraries} has no ockl.bc: run tools/install-deps.sh test")
    version = build.llvm("llvm-config", "--version").output.strip()
    for gpu in arguments.gpu:
        stock, ours = Toolchain.stock(build, gpu, libraries), Toolchain.ours(build, gpu)
        pair = costs.Pair(stock, ours, arguments.repeats)
        rows = [row for group in groups for row in group(pair)]
        yield Table(f"{gpu}, LLVM {version}", costs.HEADINGS, rows)


def scaling_tables(build: Build, arguments: argparse.Namespace) -> Iterator[Table]:
    for name, (title, headings, measure) in scaling.GROUPS.items():
        if name in arguments.groups:
            yield Table(title, headings, list(measure(build, arguments.gpu[0], arguments.repeats)))


def split_page(page: Path) -> tuple[str, str]:
    parts = re.fullmatch(f"(.*{BEGIN}\n).*({END}.*)", page.read_text(), re.DOTALL)
    if not parts:
        raise BenchError(f"{page} lacks the lines '{BEGIN}' and '{END}'")
    return parts[1], parts[2]


def update_page(page: Path, tables: Sequence[Table]) -> None:
    before, after = split_page(page)
    draft = page.with_name(page.name + ".new")
    draft.write_text("\n".join([before, *map(str, tables), after]))
    shutil.copymode(page, draft)
    draft.replace(page)


def benchmark(arguments: argparse.Namespace, scratch: Path) -> bool:
    """Returns whether every target is met."""
    build = Build.open(arguments.build.resolve(), scratch)
    if arguments.update:
        split_page(arguments.update)  # Fail before the long part.
    tables = []
    for measure in (cost_tables, scaling_tables):
        for table in measure(build, arguments):
            print(table, flush=True)
            tables.append(table)
    if arguments.update:
        update_page(arguments.update, tables)
    return all(row.met is not False for table in tables for row in table.rows)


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
