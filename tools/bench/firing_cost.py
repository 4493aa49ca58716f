"""What a print costs when it runs, as the simulator counts it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import sources
from comparison import Both, Comparison, collect, span
from plot import Plot
from toolchain import BenchError, Toolchain, link

WORDS_IN_A_PACKET = 7
MAX_INSTRUCTION_SHARE = 0.30
MAX_SYSTEM_ATOMICS, MAX_DEVICE_ATOMICS = 10, 12
WAVES, MANY_WAVES = (1, 4, 16, 64, 256, 1024, 4096), (1024, 4096)
# The work of simulating Clang's lowering grows with the square of the waves.
MOST_WAVES_FOR_CLANG = 1024
INSTRUCTIONS, TRIPS, ATOMICS = "instructions waiting aside", "round trips", "system-scope atomics"

Counts = dict[str, int]


def one_wave(body: str, toolchain: Toolchain, text: str = "") -> Counts:
    """The counts for 32 threads, less the instructions of the kernel around `body`."""
    counts, bare = (
        link(toolchain, sources.kernel(code)).simulate("--block=32", *sources.arguments(text))
        for code in (body, "")
    )
    return counts | {INSTRUCTIONS: counts[INSTRUCTIONS] - bare[INSTRUCTIONS]}


def pick(counts: Both[Counts], name: str, divisor: int = 1) -> Both[float]:
    return counts.map(lambda found: found[name] / divisor)


def column(sweep: dict[int, Both[Counts]], name: str) -> dict[int, Both[float]]:
    return {x: pick(counts, name) for x, counts in sweep.items()}


def whole(figures: Both[float]) -> tuple[str, str]:
    return figures.cells("{:,.0f}".format)


def fewest_trips(counts: Counts) -> int:
    return math.ceil(counts["words"] / counts["messages"] / WORDS_IN_A_PACKET)


def sweep_one_wave(
    c: Comparison, title: str, unit: str, points: list[int], body: Callable[[int], str]
) -> dict[int, Both[Counts]]:
    sweep = {x: c.measure(partial(one_wave, body(x))) for x in points}
    table = c.table(
        title,
        *(unit.capitalize(), "Instructions, Clang", "hcprintf", "Share"),
        *("Round trips, Clang", "hcprintf", "System-scope atomics, Clang", "hcprintf"),
    )
    for x, counts in sweep.items():
        executed = pick(counts, INSTRUCTIONS)
        share = f"{executed.ours / executed.clang:.1%}" if executed.clang else ""
        traffic = (*whole(pick(counts, TRIPS)), *whole(pick(counts, ATOMICS)))
        table.add(x, *whole(executed), share, *traffic)
    for name in (INSTRUCTIONS, TRIPS, ATOMICS):
        c.note_losses(name.capitalize(), column(sweep, name), unit)
    ours = [counts.ours for counts in sweep.values()]
    c.target(
        f"Round trips, {span(points)} {unit}",
        *collect(column(sweep, TRIPS).values()).cells(lambda trips: span(trips, "{:,.0f}")),
        "the fewest that hold the words, in one packet",
        all(n[TRIPS] == fewest_trips(n) and n["pops"] == n["give-backs"] == 1 for n in ours),
    )
    return sweep


def judge_shares(c: Comparison, executed: dict[int, Both[float]]) -> None:
    shares = {x: y.ours / y.clang for x, y in executed.items() if y.clang and x >= 2}
    if shares:
        c.target(
            f"Instructions, {span(shares)} arguments",
            "",
            span(shares.values(), "{:.1%}"),
            f"{MAX_INSTRUCTION_SHARE:.0%} of Clang's",
            max(shares.values()) <= MAX_INSTRUCTION_SHARE,
        )


def judge_steps(c: Comparison, ours: dict[int, Counts]) -> None:
    """One more argument in the same packet must not cost more than any that needs a new one."""
    steps: dict[bool, list[int]] = {True: [], False: []}
    for count, after in ours.items():
        if before := ours.get(count - 1):
            steps[after[TRIPS] > before[TRIPS]].append(after[INSTRUCTIONS] - before[INSTRUCTIONS])
    if steps[True] and steps[False]:
        c.target(
            "Instructions for one more argument in the same trip",
            "",
            span(steps[False]),
            f"those for one that adds a trip ({span(steps[True])})",
            max(steps[False]) <= min(steps[True]),
        )


def arguments(c: Comparison) -> None:
    points = c.points(range(1, 17))
    sweep = sweep_one_wave(c, "By argument count", "arguments", points, sources.mixed_scalars)
    executed = column(sweep, INSTRUCTIONS)
    judge_shares(c, executed)
    judge_steps(c, {x: counts.ours for x, counts in sweep.items()})
    c.plot("arguments.svg", Plot("Instructions for one print", "Arguments", False), executed)


def lengths(c: Comparison) -> None:
    points = c.points((8, 16, 32, 64, 128, 256, 1024, 4096))
    sweep_one_wave(c, "By format length", "bytes of format", points, sources.long_format)


def three_scalars(c: Comparison) -> None:
    counts = c.measure(partial(one_wave, sources.three_scalars()))
    share = f"{MAX_INSTRUCTION_SHARE:.0%}"
    c.share_target("Instructions for three scalars", pick(counts, INSTRUCTIONS), "", share)


def many_waves(count: int, protocol: str, toolchain: Toolchain) -> Counts:
    """Each of `count` resident waves prints one line that fits one packet."""
    launch = (f"--grid={count}", f"--packets={max(count, 2)}", f"--protocol={protocol}")
    code = link(toolchain, sources.kernel(sources.three_scalars()))
    counts = code.simulate(*launch, *sources.arguments())
    if counts["messages"] != count:
        raise BenchError(f"{count} waves printed {counts['messages']} lines")
    return counts


def judge_atomics(c: Comparison, measure: str, sweep: dict[int, Both[float]], most: int) -> None:
    if many := {count: each for count, each in sweep.items() if count in MANY_WAVES}:
        atomics = collect(many.values())
        clang, ours = atomics.cells(lambda each: span(each, "{:,.1f}"))
        if clang and max(many) > MOST_WAVES_FOR_CLANG:
            clang += f" at {MOST_WAVES_FOR_CLANG:,}"
        c.target(
            f"{measure}, {span(many)} waves", clang, ours, str(most), max(atomics.ours) <= most
        )


def waves(c: Comparison) -> None:
    table = c.table(
        "For each line, by resident waves",
        *("Waves", "System-scope atomics, Clang", "hcprintf", "Interrupts, Clang", "hcprintf"),
        *("Phase protocol: system-scope atomics", "Device-scope atomics", "Interrupts"),
    )
    system, device, interrupts = {}, {}, {}
    for count in c.points(WAVES):
        pair = c if count <= MOST_WAVES_FOR_CLANG else replace(c, clang=None)
        stack = pair.measure(partial(many_waves, count, "stack"))
        # The device libraries that are measured have no phase protocol.
        phase = Both(None, many_waves(count, "phase", c.ours))
        system[count], interrupts[count] = (pick(stack, n, count) for n in (ATOMICS, "interrupts"))
        under_phase = [
            pick(phase, n, count) for n in (ATOMICS, "device-scope atomics", "interrupts")
        ]
        table.add(
            f"{count:,}",
            *system[count].cells("{:,.1f}".format),
            *interrupts[count].cells("{:,.2f}".format),
            *(f"{each.ours:,.2f}" for each in under_phase),
        )
        device[count] = under_phase[1]
    judge_atomics(c, "System-scope atomics a line", system, MAX_SYSTEM_ATOMICS)
    judge_atomics(c, "Device-scope atomics a line, phase protocol", device, MAX_DEVICE_ATOMICS)
    c.note_losses("System-scope atomics a line", system, "waves")
    c.note_losses("Interrupts a line", interrupts, "waves")
    c.plot("waves.svg", Plot("System-scope atomics for one line", "Resident waves", True), system)


def run_time_lines(c: Comparison) -> None:
    table = c.table(
        "Text known only at run time",
        *("Print", "Instructions, Clang", "hcprintf", "Round trips, Clang", "hcprintf"),
    )
    for name, body, text in sources.RUN_TIME_PRINTS:
        counts = c.measure(partial(one_wave, body, text=text))
        table.add(name, *whole(pick(counts, INSTRUCTIONS)), *whole(pick(counts, TRIPS)))
        text_kind = name.partition(" of ")[0]
        c.note_loss(f"Instructions for {text_kind} at run time", name, pick(counts, INSTRUCTIONS))
        c.note_loss(f"Round trips for {text_kind} at run time", name, pick(counts, TRIPS))
