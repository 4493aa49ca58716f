#!/usr/bin/env python3
"""Builds a kernel for every target, runs it on every host, and compares what it prints with glibc.

    // RUN: %{everywhere} [BUILD OPTIONS] %s [-- LAUNCH]...
    // RUN: %{everywhere} --options=inline=never %s -- --block 64 --arg i32:3 -- --arg i32:0

The source includes mini.h. It is built once for each combination of the build options, and each
LAUNCH runs on each build, under both protocols and both hosts, with a different seed each time.
The first failure is reported with the commands that repeat it. WORK/last.hsaco is the last build.

That is with `--param full=1`. Otherwise lit adds --quick, which builds each front end, set of
options, set of flags and level just once, and takes targets and hosts in turn. Where the turns
start depends on the source's name and the options, so that the tests together meet them all.

Build options. Those with a comma take a list; those with ... may repeat, each making more builds.
    --targets=A,B     gfx90a, gfx942, gfx1100, gfx1100-wave64 and gfx1201 by default, or `all`;
                      those that this LLVM is too old for are left out
    --levels=0,2
    --frontends=A,B   hip    Clang's call sequences, with -fpass-plugin (the default for .hip)
                      plain  printf calls, from C, C++ (a .hip file) or IR, through opt and llc
                      stock  Clang's own lowering on AMD's device libraries, which speak only
                             stack; the test needs the feature device-libs
    --options=O ...   for the plugin
    --flags=F ...     for clang, and for the reference if they start with -D
    --deal            takes targets and levels in turn, each at least once, not multiplied
    --reference=FILE  the source that glibc runs, if it is another file, as it is for IR

A LAUNCH is the arguments of `hcprintf run`, and:
    --protocol P, --host H   only that one
    --stat 'NAME=VALUE' ...  a line of --stats must have this number, or that of another line
    --seeds N                N runs of each build, which take the protocols and hosts in turn
    --check PREFIXES         in place of glibc, FileCheck judges by the source's comments. It reads
                             lines "out: ..." and "err: ..." for the two streams, then "exit: N".

With one thread both streams must equal glibc's byte for byte. With several, each message must be
whole lines: they must come out once each, and in each thread's order. For glibc the threads run one
after another, and --arg takes scalars, str and buf. If that traps, so must the kernel.
"""

import argparse
import functools
import itertools
import math
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import zlib
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGETS = "gfx90a,gfx942,gfx1100,gfx1100-wave64,gfx1201"
EVERY_GPU = (
    "gfx900,gfx906,gfx908,gfx90a,gfx942,gfx950,gfx1010,gfx1030,gfx1030-wave64,gfx1100,gfx1101,"
    "gfx1102,gfx1103,gfx1150,gfx1151,gfx1200,gfx1201,gfx9-generic,gfx9-4-generic,gfx10-1-generic,"
    "gfx10-3-generic,gfx11-generic,gfx12-generic"
)
# LLVM 18 takes gfx12's names, but gives its atomics no scope, so they would not reach the host.
FIRST_LLVM = {name: 19 for name in EVERY_GPU.split(",") if "gfx12" in name or "generic" in name}
FIRST_LLVM |= {"gfx950": 20, "gfx9-4-generic": 20}
THREAD_END = "<end of thread>"
# Makes a kernel that never ends a failure.
MAX_INSTRUCTIONS = "2000000000"
# Wider than any GPU's interrupt, so that a mask that is too wide fails, as one too narrow does.
EVENT_ID = "0x7fda3c7b"

Command = list[str | Path]


class Failure(Exception):
    pass


class Shell:
    """Runs commands, and remembers them for the report of a failure."""

    def __init__(self, options: str = "") -> None:
        self.environment = {**os.environ, "HCPRINTF_OPTIONS": options}
        self.history = [f"export HCPRINTF_OPTIONS={shlex.quote(options)}"]

    def attempt(self, command: Command, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        self.history.append(shlex.join(map(str, command)))
        return subprocess.run(command, input=stdin, capture_output=True, env=self.environment)

    def run(self, command: Command, stdin: bytes = b"") -> None:
        result = self.attempt(command, stdin)
        if result.returncode:
            raise Failure(f"{command[0]} failed:\n{result.stderr.decode(errors='replace')}")


@dataclass(frozen=True)
class Build:
    frontend: str
    options: str
    flags: str
    target: str
    level: str


@dataclass(frozen=True)
class Expected:
    """What each thread prints."""

    out: list[bytes]
    err: list[bytes]
    traps: bool


@functools.cache
def llvm_major() -> int:
    version = subprocess.run(["clang", "-dumpversion"], capture_output=True, check=True)
    return int(version.stdout.split(b".")[0])


def list_targets(names: str) -> list[str]:
    targets = EVERY_GPU if names == "all" else names
    usable = [name for name in targets.split(",") if FIRST_LLVM.get(name, 0) <= llvm_major()]
    if not usable:
        sys.exit(f"LLVM {llvm_major()} supports none of {names}")
    return usable


def first_turn(args: argparse.Namespace) -> int:
    return zlib.crc32(f"{args.source.name} {args.options}".encode()) if args.quick else 0


def list_builds(args: argparse.Namespace) -> Iterator[Build]:
    frontends = args.frontends or ("hip" if args.source.suffix == ".hip" else "plain")
    variants = [*itertools.product(frontends.split(","), args.options or [""], args.flags or [""])]
    targets, levels = list_targets(args.targets), args.levels.split(",")
    if not args.quick and not args.deal:
        for variant in variants:
            yield from (Build(*variant, *rest) for rest in itertools.product(targets, levels))
        return
    every_target = not args.quick or args.targets == "all"
    count = max(len(variants), len(levels), len(targets) if every_target else 1)
    first_target, first_level = divmod(first_turn(args), len(levels))
    for turn in range(count):
        target = targets[(first_target + turn) % len(targets)]
        level = levels[(first_level + turn) % len(levels)]
        yield Build(*variants[turn % len(variants)], target, level)


def language(source: Path) -> str:
    return "c" if source.suffix == ".c" else "c++"


def compile_kernel(args: argparse.Namespace, build: Build, shell: Shell, output: Path) -> None:
    cpu, wave64, _ = build.target.partition("-wave64")
    level = f"-O{build.level}"
    clang: Command = ["clang", f"-I{HERE}", level, "-c", *shlex.split(build.flags)]
    clang += ["-mwavefrontsize64"] if wave64 else []
    clang += ["-mcode-object-version=6"] if cpu.endswith("-generic") else []
    relocatable = output.with_suffix(".o")
    if build.frontend == "plain":
        module, lowered = args.source, output.with_suffix(".lowered.bc")
        if module.suffix not in (".ll", ".bc"):
            module = output.with_suffix(".bc")
            clang += ["--target=amdgcn-amd-amdhsa", f"-mcpu={cpu}", "-nogpulib", "-emit-llvm"]
            clang += ["-fconvergent-functions", "-fvisibility=hidden", "-fno-exceptions"]
            clang += ["-Xclang", "-disable-llvm-passes", "-x", language(args.source)]
            shell.run([*clang, args.source, "-o", module])
        machine = ["-mtriple=amdgcn-amd-amdhsa", f"-mcpu={cpu}"]
        machine += ["-mattr=+wavefrontsize64"] if wave64 else []
        passes = [f"-load-pass-plugin={args.plugin}", f"-passes=hcprintf,default<O{build.level}>"]
        shell.run(["opt", *machine, *passes, module, "-o", lowered])
        shell.run(["llc", *machine, level, "-filetype=obj", lowered, "-o", relocatable])
    else:
        clang += ["-x", "hip", f"--offload-arch={cpu}", "--offload-device-only", "-nogpuinc"]
        clang += ["--no-gpu-bundle-output", "-fhip-emit-relocatable"]
        clang += {
            "hip": ["-nogpulib", f"-fpass-plugin={args.plugin}"],
            "stock": [f"--rocm-device-lib-path={args.device_libs}"],
        }[build.frontend]
        shell.run([*clang, args.source, "-o", relocatable])
    shell.run(["ld.lld", "-shared", "--no-undefined", relocatable, "-o", output])


def c_argument(argument: str) -> str:
    kind, _, value = argument.partition(":")
    if kind == "str":
        return 'POINTER("' + "".join(f"\\{byte:03o}" for byte in os.fsencode(value)) + '")'
    if kind == "buf":
        return f"POINTER(calloc({value}, 1))"
    if kind == "bytes" or "," in value:
        raise Failure(f"glibc's run cannot take --arg {argument}; use --check")
    return f'strtod("{value}", 0)' if "f" in kind else f"{value}ull"


def c_launch(launch: argparse.Namespace, source: Path) -> str:
    """The statements that do a launch on the CPU."""
    kernels = [launch.kernel] if launch.kernel else re.findall(r"KERNEL void (\w+)", text(source))
    if len(kernels) != 1:
        raise Failure(f"name one of the kernels in {source} with --kernel")
    arguments = {f"argument{i}": c_argument(value) for i, value in enumerate(launch.arg)}
    extents = [list(map(int, extent.split(","))) for extent in (launch.grid, launch.block)]
    shape = ", ".join(f"{extent[0]}, {math.prod(extent)}" for extent in extents)
    declarations = "".join(f"__auto_type {name} = {value}; " for name, value in arguments.items())
    return f'{declarations}LAUNCH({kernels[0]}({", ".join(arguments)}), "{THREAD_END}", {shape})'


def text(source: Path) -> str:
    return source.read_text(errors="replace")


def run_references(
    args: argparse.Namespace, launches: list[argparse.Namespace], defines: tuple[str, ...]
) -> dict[int, Expected]:
    """What glibc prints for each launch that FileCheck does not judge."""
    source = (args.reference or args.source).resolve()
    cases = {i: c_launch(launch, source) for i, launch in enumerate(launches) if not launch.check}
    if not cases:
        return {}
    main = f'#include "{source}"\n#include "reference.h"\nint main(int, char **argv) {{\n'
    main += "setbuf(stdout, 0);\n"
    main += "".join(f"if (atoi(argv[1]) == {i}) {{ {case} }}\n" for i, case in cases.items())
    program, shell = args.work / "reference", Shell()
    clang: Command = ["clang", "-w", "-fno-builtin", "-fno-exceptions", "-DHOST_REF", f"-I{HERE}"]
    shell.run([*clang, *defines, "-x", language(source), "-", "-o", program], f"{main}}}".encode())
    return {i: read_reference(shell.attempt([program, str(i)])) for i in cases}


def read_reference(result: subprocess.CompletedProcess[bytes]) -> Expected:
    traps = -result.returncode in (signal.SIGILL, signal.SIGTRAP)
    if result.returncode and not traps:
        raise Failure(f"glibc's run ended with status {result.returncode}")
    out, err = (stream.split(THREAD_END.encode()) for stream in (result.stdout, result.stderr))
    return Expected(out, err, traps) if traps else Expected(out[:-1], err[:-1], traps)


def compare(stream: str, printed: bytes, threads: list[bytes]) -> None:
    if len(threads) == 1:
        pairs = itertools.zip_longest(printed.splitlines(True), threads[0].splitlines(True))
        for number, (ours, right) in enumerate(pairs, 1):
            if ours != right:
                raise Failure(f"{stream}, line {number}:\n  printed {ours!r}\n  glibc   {right!r}")
        return
    lines = printed.splitlines(True)
    found, wanted = Counter(lines), Counter(b"".join(threads).splitlines(True))
    if found != wanted:
        missing, surplus = list(wanted - found)[:5], list(found - wanted)[:5]
        raise Failure(f"{stream} differs from glibc's:\n  missing {missing}\n  surplus {surplus}")
    places = defaultdict(list)
    for place, line in enumerate(lines):
        places[line].append(place)
    for thread, own in enumerate(threads):
        place = -1
        for line in own.splitlines(True):
            later = bisect_right(places[line], place)
            if later == len(places[line]):
                raise Failure(f"{stream}: {line!r} of thread {thread} is out of order")
            place = places[line][later]


def compare_with_glibc(status: int, out: bytes, err: bytes, expected: Expected) -> None:
    printed, _, error = err.partition(b"hcprintf: error: ") if status else (err, b"", b"")
    if status != expected.traps or (expected.traps and b"s_trap" not in error):
        raise Failure(f"exit code {status}:\n{(error or err).decode(errors='replace')}")
    compare("stdout", out, expected.out)
    compare("stderr", printed, expected.err)


def split_statistics(err: bytes) -> tuple[bytes, dict[str, str]]:
    before, first, rest = err.rpartition(b"waves: ")
    if not first:
        raise Failure(f"the kernel did not run:\n{err.decode(errors='replace')}")
    return before, dict(line.split(": ") for line in (first + rest).decode().splitlines())


def check_statistics(statistics: dict[str, str], demands: list[str]) -> None:
    for demand in demands:
        name, value = demand.split("=")
        if statistics[name] != statistics.get(value, value):
            raise Failure(f"expected {demand}, but got {statistics}")


def list_runs(
    args: argparse.Namespace, build: Build, launch: argparse.Namespace, first_seed: int
) -> Iterator[list[str]]:
    spoken = ["stack"] if build.frontend == "stock" else ["stack", "phase"]
    protocols = [launch.protocol] if launch.protocol else spoken
    hosts = [launch.host] if launch.host else ["old", "new"]
    kinds = list(itertools.product(hosts, protocols))
    first = first_turn(args) + first_seed if args.quick else 0
    for turn in range(launch.seeds or len(protocols if args.quick else kinds)):
        host, protocol = kinds[(first + turn) % len(kinds)]
        yield [f"--protocol={protocol}", f"--host={host}", f"--seed={first_seed + turn}"]


def execute(
    source: Path,
    command: Command,
    launch: argparse.Namespace,
    expected: Expected | None,
    shell: Shell,
) -> None:
    result = shell.attempt(command)
    err, statistics = split_statistics(result.stderr)
    if expected:
        compare_with_glibc(result.returncode, result.stdout, err, expected)
    else:
        lines = [b"out: " + line for line in result.stdout.splitlines()]
        lines += [b"err: " + line for line in err.splitlines()]
        lines += [b"exit: %d\n" % result.returncode]
        check: Command = ["FileCheck", source, f"--check-prefixes={launch.check}"]
        strict = ["--match-full-lines", "--implicit-check-not={{^(out|err|exit): .*}}"]
        shell.run([*check, *strict], b"\n".join(lines))
    check_statistics(statistics, launch.stat)


def parse_launch(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(usage=__doc__.replace("%", "%%"), allow_abbrev=False)
    for name in ("--protocol", "--host", "--check"):
        parser.add_argument(name)
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--stat", action="append", default=[])
    launch, passed_on = parser.parse_known_args(words)
    launch.passed_on = passed_on
    parser.add_argument("--kernel")
    parser.add_argument("--grid", default="1")
    parser.add_argument("--block", default="1")
    parser.add_argument("--arg", action="append", default=[])
    return parser.parse_known_args(passed_on, launch)[0]


def parse_command_line() -> tuple[argparse.Namespace, list[argparse.Namespace]]:
    groups: list[list[str]] = [[]]
    for word in sys.argv[1:]:
        if word == "--":
            groups.append([])
        else:
            groups[-1].append(word)
    parser = argparse.ArgumentParser(usage=__doc__.replace("%", "%%"), allow_abbrev=False)
    parser.add_argument("source", type=Path)
    for name in ("--plugin", "--work", "--device-libs", "--reference"):
        parser.add_argument(name, type=Path, required=name == "--work")
    parser.add_argument("--targets", default=TARGETS)
    parser.add_argument("--levels", default="0,2")
    parser.add_argument("--frontends")
    parser.add_argument("--options", action="append")
    parser.add_argument("--flags", action="append")
    parser.add_argument("--deal", action="store_true")
    parser.add_argument("--quick", action="store_true")
    return parser.parse_args(groups[0]), [parse_launch(words) for words in groups[1:] or [[]]]


def main() -> None:
    args, launches = parse_command_line()
    args.work.mkdir(parents=True, exist_ok=True)
    references: dict[tuple[str, ...], dict[int, Expected]] = {}
    runs = 0
    for number, build in enumerate(list_builds(args)):
        shell = Shell(build.options)
        kernel = args.work / f"{number}-{build.frontend}-{build.target}-O{build.level}.hsaco"
        run: Command = ["hcprintf", "run", kernel, "--stats", f"--event-id={EVENT_ID}"]
        run += ["--max-instructions", MAX_INSTRUCTIONS]
        defines = tuple(flag for flag in shlex.split(build.flags) if flag.startswith("-D"))
        try:
            if defines not in references:
                references[defines] = run_references(args, launches, defines)
            compile_kernel(args, build, shell, kernel)
            shutil.copy(kernel, args.work / "last.hsaco")
            built = len(shell.history)
            for index, launch in enumerate(launches):
                for host in list_runs(args, build, launch, runs):
                    del shell.history[built:]
                    command = [*run, *host, *launch.passed_on]
                    execute(args.source, command, launch, references[defines].get(index), shell)
                    runs += 1
        except Failure as failure:
            sys.exit("\n".join([*shell.history, f"FAILED: {failure}"]))
    print(f"{runs} runs passed")


if __name__ == "__main__":
    main()
