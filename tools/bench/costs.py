"""What a print costs, beside the stock toolchain. Each function measures a group of rows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import kernels
from toolchain import Registers, Toolchain

HEADINGS = ("Measure", "No print", "Stock", "hcprintf", "Target", "Met")
MAX_VGPRS = 20
WORDS_IN_A_PACKET = 7


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    met: bool | None  # None where there is no target.


@dataclass(frozen=True)
class Pair:
    stock: Toolchain
    ours: Toolchain
    repeats: int

    def __iter__(self) -> Iterator[Toolchain]:
        return iter((self.stock, self.ours))


def fraction_row(measure: str, stock: float, ours: float, unit: str, divisor: int) -> Row:
    share = f"{ours:,.0f}{unit} ({ours / stock:.1%})"
    target = f"1/{divisor} of stock ({1 / divisor:.1%})"
    return Row((measure, "", f"{stock:,.0f}{unit}", share, target), ours * divisor <= stock)


def describe(used: Registers) -> str:
    return f"{used.vgprs}" + (f", {used.scratch_bytes} B scratch" if used.scratch_bytes else "")


def registers(pair: Pair) -> Iterator[Row]:
    plain = describe(pair.stock.registers(kernels.gather()))
    plain_load = pair.stock.load_kind(kernels.gather(), kernels.UNIFORM_LOAD)
    for name, guard in (("a print", kernels.COLD_PRINT), ("an assert", kernels.COLD_ASSERT)):
        source = kernels.gather(guard)
        stock, ours = (toolchain.registers(source) for toolchain in pair)
        measure = f"VGPRs, a loop with {name} that never fires"
        yield Row(
            (measure, plain, describe(stock), describe(ours), f"{MAX_VGPRS}, no scratch"),
            ours.vgprs <= MAX_VGPRS and ours.scratch_bytes == 0,
        )
        loads = [toolchain.load_kind(source, kernels.UNIFORM_LOAD) for toolchain in pair]
        yield Row(("That loop's uniform load", plain_load, *loads, "scalar"), loads[1] == "scalar")


def code(pair: Pair) -> Iterator[Row]:
    for name, count, divisor in (("one print", 1, 4), ("20 prints", 20, 15)):
        source = kernels.sites_in_one_kernel(count)
        stock, ours = (t.code_bytes(source) - t.code_bytes(kernels.kernel()) for t in pair)
        yield fraction_row(f"Code added by {name} of three scalars", stock, ours, " B", divisor)


def run_time_text(pair: Pair) -> Iterator[Row]:
    for name, guard, guarded in (
        ("`%s`", kernels.COLD_STRING, True),
        ("format", kernels.COLD_FORMAT, False),
    ):
        source = kernels.gather(guard)
        stock, ours = (toolchain.registers(source) for toolchain in pair)
        measure = f"VGPRs, the loop's print with a run-time {name}"
        yield Row(
            (measure, "", describe(stock), describe(ours), "below stock" if guarded else ""),
            ours.vgprs < stock.vgprs if guarded else None,
        )
        added = (f"{t.code_bytes(source) - t.code_bytes(kernels.gather()):,} B" for t in pair)
        yield Row(("Code added by that print", "", *added, ""), None)


def compile_time(pair: Pair) -> Iterator[Row]:
    sources = (kernels.sites_in_one_kernel(20), kernels.kernel())
    # Taken in turns, so that a busy spell weighs on all four.
    turns = [
        [1000 * t.compile(source, "-c").cpu_seconds for t in pair for source in sources]
        for _ in range(pair.repeats)
    ]
    stock_full, stock_empty, ours_full, ours_empty = map(min, zip(*turns, strict=True))
    stock, ours = stock_full - stock_empty, ours_full - ours_empty
    yield fraction_row("Compile time added by 20 prints", stock, ours, " ms", 8)


def simulate(toolchain: Toolchain, body: str) -> dict[str, int]:
    return toolchain.simulate(kernels.kernel(body), *kernels.ARGUMENTS)


def instructions(pair: Pair) -> Iterator[Row]:
    count = "instructions waiting aside"
    stock, ours = (
        simulate(t, kernels.three_scalars())[count] - simulate(t, "")[count] for t in pair
    )
    yield fraction_row("Instructions for three scalars, waiting aside", stock, ours, "", 5)


def describe_atomics(stats: dict[str, int]) -> str:
    return f"{stats['system-scope atomics']} ({stats['pops']}, {stats['give-backs']})"


def traffic(pair: Pair) -> Iterator[Row]:
    for name, body in (("three", kernels.three_scalars()), ("16", kernels.scalars(16))):
        stock, ours = (simulate(toolchain, body) for toolchain in pair)
        words = ours["words"] // ours["messages"]
        least = math.ceil(words / WORDS_IN_A_PACKET)
        trips = (str(stats["round trips"]) for stats in (stock, ours))
        yield Row(
            (f"Round trips, {name} scalars ({words} words)", "", *trips, str(least)),
            ours["round trips"] == least,
        )
        measure = "System-scope atomics for them (pops, give-backs)"
        yield Row(
            (measure, "", describe_atomics(stock), describe_atomics(ours), "(1, 1)"),
            ours["pops"] == ours["give-backs"] == 1,
        )


GROUPS: dict[str, Callable[[Pair], Iterator[Row]]] = {
    "registers": registers,
    "code": code,
    "compile-time": compile_time,
    "instructions": instructions,
    "traffic": traffic,
    "run-time-text": run_time_text,
}
