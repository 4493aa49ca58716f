"""What libhcprintf-host.so costs the program that it runs in."""

import sys
from pathlib import Path
from statistics import median

import sources
from comparison import Comparison
from toolchain import BenchError, CodeObject, execute, link

DRIVER = Path(__file__).with_name("hip_driver.py")
PRINTS_IN_EACH, FEW, MANY = 10, 100, 1_000
MAX_IDLE_SHARE = 0.01


def drive(c: Comparison, task: str, code: CodeObject, detail: str, *options: str) -> list[str]:
    """The lines that the driver prints."""
    command = str(code.build.command)
    wrappers = (command, "exec", f"--gpu={c.gpu}", "--", command, "with", *options, "--")
    run = execute(*wrappers, sys.executable, DRIVER, task, code.path, detail)
    if run.errors:
        raise BenchError(f"the library did not do what was to be measured:\n{run.errors}")
    return run.output.splitlines()


def load_cost(c: Comparison, count: int) -> tuple[float, float]:
    """The milliseconds and kilobytes to choose the prints of `count` code objects, and again."""
    toolchain = c.ours.with_options(sources.ASLEEP)
    code = link(toolchain, sources.sites_in_one_kernel(PRINTS_IN_EACH))
    runs = [drive(c, "load", code, str(count), "only=all", "kernel=*") for _ in range(c.repeats)]
    seconds, kept = zip(*(map(float, lines[0].split()) for lines in runs), strict=True)
    return 1000 * median(seconds), median(kept) / 1000


def loading(c: Comparison) -> None:
    (few_ms, few_kb), (many_ms, many_kb) = load_cost(c, FEW), load_cost(c, MANY)
    subject = f"{MANY * PRINTS_IN_EACH:,} prints in {MANY:,} code objects against a tenth of each"
    c.growth_target(f"The host library's time, {subject}", few_ms, many_ms, "ms")
    c.growth_target(f"The memory that it keeps, {subject}", few_kb, many_kb, "kB")


def listener(c: Comparison) -> None:
    hip = c.downloads / "rocm" / "lib" / "libamdhip64.so"
    if not hip.exists():
        raise BenchError(f"{hip} is missing: run tools/install-deps.sh test")
    code = link(c.ours.with_options("host=own"), sources.GREETING)
    *printed, figure = drive(c, "idle", code, str(hip))
    if printed != ["hello"]:
        raise BenchError(f"the listener printed {printed}")
    share = float(figure)
    measure = "`host=own`: the idle listener's share of a core"
    c.target(measure, "", f"{share:.2%}", f"{MAX_IDLE_SHARE:.0%}", share < MAX_IDLE_SHARE)
