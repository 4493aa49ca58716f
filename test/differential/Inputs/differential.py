#!/usr/bin/env python3
"""Compares random prints with glibc's, in batches. A batch's seed also chooses how it is built.

usage: differential.py WORK FIRST_SEED PRINTS PRINTS_A_BATCH EVERYWHERE...

A batch that differs keeps its sources in WORK, and the rest still run.
"""

import itertools
import shutil
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from prints import write_sources  # noqa: E402

TARGETS = ["gfx90a", "gfx942", "gfx1100", "gfx1100-wave64", "gfx1201"]
WAYS = list(itertools.product(["hip", "plain"], ["0", "2"]))
HOSTS = list(itertools.product(["old", "new"], ["stack", "phase"]))
# With one thread the order of all bytes is compared. 34 fill one wave32 and start another.
BLOCKS = [1, 2, 4, 1, 3, 4, 1, 2, 4, 1, 5, 4, 34]


def run_batch(work: Path, seed: int, count: int, everywhere: list[str]) -> bool:
    kernel, reference = work / f"{seed}.hip", work / f"{seed}-glibc.hip"
    write_sources(seed, count, kernel, reference)
    # Five targets and four ways: twenty seeds in a row meet every pair.
    target, (frontend, level) = TARGETS[seed % len(TARGETS)], WAYS[seed % len(WAYS)]
    build = [f"--targets={target}", f"--frontends={frontend}", f"--levels={level}"]
    # The second term shifts the turns, so that every build meets every host.
    host, protocol = HOSTS[(seed + seed // len(HOSTS)) % len(HOSTS)]
    launch = [f"--host={host}", f"--protocol={protocol}", f"--block={BLOCKS[seed % len(BLOCKS)]}"]
    command = [*everywhere, *build, "--flags=-Wno-format", f"--reference={reference}", str(kernel)]
    print(f"seed {seed}, {count} prints:", *build, *launch, flush=True)
    if subprocess.run([*command, "--", *launch]).returncode:
        return False
    kernel.unlink()
    reference.unlink()
    return True


def main() -> None:
    if len(sys.argv) < 6:
        sys.exit(__doc__)
    work = Path(sys.argv[1])
    first_seed, total, batch = map(int, sys.argv[2:5])
    work.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("prelude.h"), work)
    counts = [min(batch, total - done) for done in range(0, total, batch)]
    failed = [
        seed
        for seed, count in enumerate(counts, first_seed)
        if not run_batch(work, seed, count, sys.argv[5:])
    ]
    if failed:
        sys.exit(f"these seeds failed: {failed}")
    print(f"{sum(counts)} prints, no difference")


if __name__ == "__main__":
    main()
