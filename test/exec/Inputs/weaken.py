#!/usr/bin/env python3
"""Weakens each atomic and fence of a lowered module in turn, and demands that `run` notices.

    weaken.py MODULE.ll GPU PROTOCOL WORK

An order is weakened to relaxed. A scope is narrowed a step at a time until that is caught. A mutant
passes if `hcprintf run` fails on its memory order, or if its machine code is the original's. The
only exceptions are in the three tables below, each with its reason. Every verdict is printed.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# The patterns are matched against "PROTOCOL FUNCTION: INSTRUCTION". A release fence is described
# as "fence before ACCESS", and that access as "ACCESS after a fence".

# These need neither their order nor their scope, or are not executed, so they are not mutated.
EXEMPT = {
    r'syncscope\("wavefront"\)': "it orders a wave's own lanes, and makes no instruction",
    r'syncscope\("agent"\) monotonic': "a queue or a hint in device memory only advises",
    r"^stack \S*: store atomic i64 .* monotonic$": "the link is data, which the push releases",
    r"^phase \S*printf_begin: .*atomicrmw and": "only a packet that a dead wave sent comes here",
}

# LLVM's memory model needs these orders, but the machine does not. They are all relaxed at once,
# that module must pass, and the mutants are made from it. So their scopes are still tested.
RELAXABLE = {
    r"printf_begin: .* acquire": "the wave then only writes, at an address that the taking gave it",
    r"^stack .*fence before .*atomicrmw add": "the wave has waited for the result of its push",
}

# These mutants may survive. The patterns are matched against "CHANGE: ", the above, and " on GPU".
HARMLESS = {
    r"^relaxed: phase .*fence before .*atomicrmw add": "a later load's wait covers the flip too",
    r"^relaxed: phase .*fence before store atomic i32.* on gfx908$": "with one counter and no "
    "write-back, the wait for the load of the phase has covered the stores",
    # print_result has the same access from the same source, after a load, and is not excused.
    r": phase \S*append_args: .*atomicrmw and": "the wait for the answer has covered all before",
    # The test itself demands that this never excuses the fence before the sending of a packet.
    r"^(?!relaxed).* fence before": "the wait remains, and nothing is left to write back",
    r"^agent: phase .*load atomic i32, .* monotonic": "only waves write the device's phase",
}

ATOMIC = re.compile(r"\b(load atomic|store atomic|atomicrmw|cmpxchg|fence)\b")
ORDER = re.compile(r" (acquire|release|acq_rel|seq_cst)\b")
SCOPE = re.compile(r'(?: syncscope\("(\w+)"\))?( (monotonic|acquire|release|acq_rel|seq_cst)\b)')
SCOPES = ["system", "agent", "workgroup", "wavefront"]


@dataclass(frozen=True)
class Site:
    line: int
    description: str


@dataclass(frozen=True)
class Bench:
    gpu: str
    protocol: str
    work: Path

    def compile(self, module: list[str]) -> bytes:
        command = ["llc", f"-mcpu={self.gpu}", "-filetype=obj"]
        text = "\n".join(module).encode()
        return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout

    def failure(self, code: bytes) -> str:
        """What `run` says of the code, or nothing if it passes."""
        unlinked, linked = self.work.with_suffix(".o"), self.work.with_suffix(".hsaco")
        unlinked.write_bytes(code)
        subprocess.run(["ld.lld", "-shared", unlinked, "-o", linked], check=True)
        launch = [f"--protocol={self.protocol}", "--grid=16", "--max-instructions=10000000"]
        result = subprocess.run(["hcprintf", "run", linked, *launch], capture_output=True)
        return result.stderr.decode().partition("\n")[0] if result.returncode else ""


def read_module(path: Path) -> list[str]:
    """Its lines. An explicit wait after a fence is part of that fence, and so of its line."""
    # Clang 18 and 19 limit some scopes to global memory, which is all that matters here.
    text = path.read_text().replace("-one-as", "")
    return re.split(r"\n(?!.*call void @llvm.amdgcn.s.waitcnt)", text)


def find_sites(module: list[str], protocol: str) -> Iterator[Site]:
    function, fence = "", None
    for number, line in enumerate(module):
        if start := re.match(r"define .*?@([^(]+)", line):
            function = start[1]
        if not line.startswith("  ") or not ATOMIC.search(line):
            continue
        place, text = f"{protocol} {function}:", re.split(r", align|\n", line.strip())[0]
        if fence is not None:
            yield Site(fence, f"{place} fence before {text}")
            text, fence = f"{text} after a fence", None
        elif text == "fence release":
            fence = number
            continue
        yield Site(number, f"{place} {text}")


def reason(table: dict[str, str], description: str) -> str | None:
    return next((why for text, why in table.items() if re.search(text, description)), None)


def relaxed(line: str) -> str:
    return "" if line.split()[0] == "fence" else ORDER.sub(" monotonic", line)


def narrower_scopes(line: str) -> list[str]:
    found = SCOPE.search(line)
    return SCOPES[SCOPES.index(found[1] or "system") + 1 :] if found else []


def with_scope(line: str, scope: str) -> str:
    return SCOPE.sub(rf' syncscope("{scope}")\2', line, count=1)


class Trial:
    """The mutants of one module."""

    def __init__(self, bench: Bench, module: list[str], sites: list[Site]) -> None:
        self.bench, self.module, self.sites = bench, module, sites
        self.code = bench.compile(module)
        # Many GPUs do not tell these apart, and one compilation for all sites shows that.
        self.agent_is_system = self.narrowed("agent") == self.code

    def narrowed(self, scope: str) -> bytes:
        module = self.module.copy()
        for site in self.sites:
            if scope in narrower_scopes(module[site.line]):
                module[site.line] = with_scope(module[site.line], scope)
        return self.bench.compile(module)

    def judge(self, site: Site, change: str, line: str) -> bool:
        """Returns whether the mutant is caught."""
        code = self.code
        if change != "agent" or not self.agent_is_system:
            mutant = self.module.copy()
            mutant[site.line] = line
            code = self.bench.compile(mutant)
        if code == self.code:
            print(f"same machine code: {change}: {site.description}")
            return False
        failure = self.bench.failure(code)
        mutant_name = f"{change}: {site.description} on {self.bench.gpu}"
        if not failure and (why := reason(HARMLESS, mutant_name)):
            print(f"harmless, as {why}: {change}: {site.description}")
            return False
        if "error: memory order:" not in failure:
            sys.exit(f"NOT CAUGHT on {self.bench.gpu}: {change}: {site.description}\n{failure}")
        print(f"caught: {change}: {site.description}\n  {failure}")
        return True

    def weaken(self, site: Site) -> None:
        line = self.module[site.line]
        if ORDER.search(line):
            self.judge(site, "relaxed", relaxed(line))
        # A fence that is narrower still does no more than none at all.
        for scope in narrower_scopes(line)[: 1 if "fence" in line else None]:
            if self.judge(site, scope, with_scope(line, scope)):
                break


def main() -> None:
    source, gpu, protocol, work = sys.argv[1:]
    bench, module = Bench(gpu, protocol, Path(work)), read_module(Path(source))
    sites = []
    for site in find_sites(module, protocol):
        if why := reason(EXEMPT, site.description):
            print(f"exempt, as {why}: {site.description}")
            continue
        if why := reason(RELAXABLE, site.description):
            print(f"relaxed, as {why}: {site.description}")
            module[site.line] = relaxed(module[site.line])
        sites.append(site)
    trial = Trial(bench, module, sites)
    if failure := bench.failure(trial.code):
        sys.exit(f"The module fails on {gpu} before any mutation:\n{failure}")
    for site in sites:
        trial.weaken(site)


if __name__ == "__main__":
    main()
