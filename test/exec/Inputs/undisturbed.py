#!/usr/bin/env python3
"""Writes kernels that vary the code around their prints, and checks that the prints disturb none.

Each seed gives one kernel, and the GPU, flags, options and second optimisation that build it.

- A floating-point value that is both stored and printed has the same bits in both places.
- The integers are those that this script computes, for lanes that keep step.
- Registers beyond the kernel's limit keep what it put there by hand.
- The kernel still has every attribute that Clang gave it.
"""

import argparse
import os
import random
import re
import shlex
import struct
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

LANES = 32  # One wave on every GPU.
MASK = 2**32 - 1
N = 3
GPUS = ["gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100"]
LEVELS = ["-O0", "-O1", "-O2", "-O2", "-O3", "-O3", "-Os"]
MATH = ["-ffp-contract=fast", "-ffp-contract=fast", "-ffp-contract=on", "-ffast-math"]
SECOND_PASSES = [None, "default<O2>", "default<O3>", "lto<O2>"]
FILTERS = [
    *("thread=0", "thread=1", "thread=3-9", "block=1", "index=2-5", "limit=3", "strip=prints"),
    *("only=wave", "only=block", "only=none", "control=launch", "control=launch;thread=7"),
]
OTHER_OPTIONS = [
    *("inline=always", "prefix=thread", "prefix=function,clock", "join=lines", "traps=report"),
    "host=own",
]
# What a lane makes of its own cell and another's, in C and here.
COMBINATIONS: dict[str, Callable[[int, int], int]] = {
    "{0} + {1}": lambda own, other: own + other,
    "{0} * 3 - {1}": lambda own, other: own * 3 - other,
    "({0} << 1) ^ {1}": lambda own, other: own << 1 ^ other,
}
NOTES = [
    'printf("\\n");',
    'printf("step\\n");',
    'printf("step %d\\n", n);',
    'printf("%s %u\\n", name, t);',
    'printf("part "); printf("of a line %u\\n", t);',
    'if (n < 0) printf("never %d\\n", n);',
    'printf(n > 2 ? "this %d\\n" : "that %d\\n", n);',
    "printf(format, t);",
    "note(name, n);",
]
PRELUDE = """#include "mini.h"
static DEV __attribute__((noinline)) void note(const char *name, int n) {
  printf("note %s %s %d\\n", name, name + 1, n);
}
"""
HELD_REGISTERS = 7  # From v24 on, that stops short of v31, which any call of note() may set.


class Failure(Exception):
    pass


@dataclass
class Kernel:
    """Its statements so far, and what they leave in each lane's cell."""

    dice: random.Random
    statements: list[str] = field(default_factory=list)
    cells: list[int] = field(default_factory=lambda: [lane * 7 + N for lane in range(LANES)])
    reals: list[str] = field(default_factory=lambda: ["x", "y", "a", "b", "c"])
    printed: list[str] = field(default_factory=list)  # The type of each real that is.

    def expression(self, depth: int) -> str:
        """Sums of products, which may fuse. Some terms are the same in every lane."""
        if not depth:
            return self.dice.choice(self.dice.choice([self.reals, ["x", "y"]]))
        term = self.dice.choice(["c", "0.3f", self.expression(depth - 1)])
        product = f"{self.expression(self.dice.randrange(depth))} * {self.dice.choice('xya')}"
        return self.dice.choice(["({} - {})", "({} + {})", "({1} - {0})"]).format(product, term)

    def add_real(self) -> None:
        index, kind = len(self.printed), self.dice.choice(["float", "double", "double"])
        steps = [
            f"*({kind} *)&reals[{index} * {LANES} + t] = r{index};",
            f'printf("<{index} %u %a>\\n", t, r{index});',
        ]
        self.dice.shuffle(steps)
        self.statements += [f"{kind} r{index} = {self.expression(2)};", *steps]
        self.reals.append(f"r{index}")
        self.printed.append(kind)

    def add_exchange(self) -> None:
        code, combine = self.dice.choice(list(COMBINATIONS.items()))
        distance, rounds = self.dice.randrange(1, LANES), self.dice.choice([1, 2, 2, N])
        value = code.format("cells[t]", f"cells[(t + {distance}) % {LANES}]")
        step = f"{self.dice.choice(NOTES)} cells[t] = {value};"
        bound = "n" if rounds == N else rounds
        self.statements.append(f"for (int i = 0; i < {bound}; ++i) {{ {step} }}")
        for _ in range(rounds):
            others = self.cells[distance:] + self.cells[:distance]
            self.cells = [combine(*pair) & MASK for pair in zip(self.cells, others, strict=True)]

    def add_vote(self) -> None:
        vote = "(unsigned)__builtin_amdgcn_uicmp(cells[t] & 4, 0, 33)"  # 33 is "not equal".
        self.statements.append(f"{self.dice.choice(NOTES)} cells[t] += {vote};")
        votes = sum(1 << lane for lane, cell in enumerate(self.cells) if cell & 4)
        self.cells = [cell + votes & MASK for cell in self.cells]

    def source(self, limit: int) -> str:
        """With a limit, each register beyond it that has changed spoils the lane's result."""
        held = range(limit, limit + HELD_REGISTERS if limit else 0)
        return "\n".join(
            [
                f"{PRELUDE}KERNEL __attribute__((amdgpu_num_vgpr({limit}))) void",
                "k(unsigned *out, double *reals, float a, float b, float c, int n,",
                "  const char *name, const char *format) {",
                f"__attribute__((shared)) volatile unsigned cells[{LANES}];",
                "unsigned t = LANE, spoilt = 0, held;",
                "float x = a + t, y = b + t;",
                'asm volatile("" ::: "v63");' if limit else "",
                *(f'asm volatile("v_mov_b32 v{r}, {r}");' for r in held),
                "cells[t] = t * 7 + n;",
                *self.statements,
                *(f'asm volatile("v_mov_b32 %0, v{r}" : "=v"(held)); spoilt |= held ^ {r};'
                  for r in held),
                "out[t] = cells[t] + spoilt;\n}\n",
            ]
        )  # fmt: skip


def make_kernel(dice: random.Random) -> Kernel:
    kernel = Kernel(dice)
    parts = [kernel.add_real] * 4 + [kernel.add_exchange] * 4 + [kernel.add_vote]
    dice.shuffle(parts)
    for add in parts:
        add()
    return kernel


@dataclass
class Shell:
    """Runs commands, and remembers them for the report of a failure."""

    options: str
    history: list[str] = field(default_factory=list)

    def run(self, *command: str | Path) -> str:
        self.history.append(shlex.join(map(str, command)))
        environment = {**os.environ, "HCPRINTF_OPTIONS": self.options}
        result = subprocess.run(command, capture_output=True, text=True, env=environment)
        if result.returncode:
            raise Failure(result.stderr)
        return result.stdout + result.stderr


def kernel_attributes(module: str) -> set[str]:
    group = re.findall(r"^define .*@k\(.* (#\d+) ", module, re.MULTILINE)[0]
    return set(re.findall(rf"^attributes {group} = {{(.*)}}", module, re.MULTILINE)[0].split())


def build(dice: random.Random, shell: Shell, plugin: Path, source: Path, gpu: str) -> set[str]:
    """Makes the code object beside the source. Returns the attributes that the kernel has lost."""
    module, relocatable, linked = (source.with_suffix(end) for end in (".ll", ".o", ".hsaco"))
    level, second = dice.choice(LEVELS), dice.choice(SECOND_PASSES)
    clang: list[str | Path] = ["clang++", "-x", "hip", "--offload-device-only", "-nogpuinc", "-w"]
    clang += ["--no-gpu-bundle-output", "-nogpulib", f"--offload-arch={gpu}", "-S", "-emit-llvm"]
    clang += [
        f"-I{Path(__file__).resolve().parents[2] / 'Inputs'}",
        level,
        dice.choice(MATH),
        source,
    ]
    given = kernel_attributes(shell.run(*clang, "-Xclang", "-disable-llvm-passes", "-o", "-"))
    shell.run(*clang, f"-fpass-plugin={plugin}", "-o", module)
    lost = given - kernel_attributes(module.read_text())
    if second:
        shell.run("opt", f"-passes={second}", "-S", module, "-o", module)
    machine = [f"-mcpu={gpu}", level.replace("s", "2"), "-filetype=obj"]
    shell.run("llc", *machine, module, "-o", relocatable)
    shell.run("ld.lld", "-shared", "--no-undefined", relocatable, "-o", linked)
    return lost


def check_output(kernel: Kernel, output: str, is_filtered: bool) -> None:
    integers, reals = (
        list(map(int, line.split())) for line in re.findall(r"^arg \d:(.*)", output, re.MULTILINE)
    )
    if integers != kernel.cells:
        raise Failure(f"the kernel computed {integers}\nin place of         {kernel.cells}")
    lines = re.findall(r"<(\d+) (\d+) (\S+)>", output)
    if not is_filtered and len(lines) != len(reals):
        raise Failure(f"{len(lines)} of {len(reals)} values were printed")
    for index, lane, text in lines:
        bits = struct.pack("<Q", reals[int(index) * LANES + int(lane)])
        (stored,) = struct.unpack_from(
            "<f" if kernel.printed[int(index)] == "float" else "<d", bits
        )
        if stored.hex() != float.fromhex(text).hex():
            raise Failure(f"lane {lane} stored r{index} as {stored.hex()}, and printed {text}")


def check_seed(seed: int, plugin: Path, work: Path) -> None:
    dice = random.Random(seed)
    kernel, gpu = make_kernel(dice), dice.choice(GPUS)
    # gfx90a and gfx942 share out twice the limit between two kinds of register.
    limit = dice.choice([0, 24, 32]) if gpu not in ("gfx90a", "gfx942") else 0
    filters = dice.sample(FILTERS, dice.choice([0, 1, 1]))
    others = dice.sample(OTHER_OPTIONS, dice.randrange(3))
    shell = Shell(";".join(filters + others))
    source = work / "kernel.hip"
    source.write_text(kernel.source(limit))
    arguments = [f"buf:{4 * LANES}", f"buf:{8 * LANES * len(kernel.printed)}"]
    arguments += [f"f32:{dice.uniform(1, 2):.6}" for _ in "abc"]
    arguments += [f"i32:{N}", "str:name", "str:lane %u\n"]
    launch = [f"--block={LANES}", f"--seed={seed}", "--dump=0:u32", "--dump=1:u64"]
    launch += ["--max-instructions=100000000", *(f"--arg={given}" for given in arguments)]
    try:
        lost = build(dice, shell, plugin, source, gpu)
        output = shell.run("hcprintf", "run", source.with_suffix(".hsaco"), *launch)
        check_output(kernel, output, bool(filters))
        if lost:
            raise Failure(f"the kernel has lost {sorted(lost)}")
    except Failure as failure:
        export = f"export HCPRINTF_OPTIONS={shlex.quote(shell.options)}"
        sys.exit("\n".join([export, *shell.history, f"FAILED with seed {seed}: {failure}"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--plugin", "--work"):
        parser.add_argument(name, type=Path, required=True)
    for name in ("--seed", "--count"):
        parser.add_argument(name, type=int, required=True)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for seed in range(args.seed, args.seed + args.count):
        check_seed(seed, args.plugin, args.work)
    print(f"{args.count} kernels passed")


if __name__ == "__main__":
    main()
