"""What a print costs a kernel even if it never fires: registers, occupancy and code."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from statistics import mean

import sources
from comparison import Both, Comparison, collect, span
from toolchain import BenchError, Resources, Toolchain, link

MAX_LOOP_VGPRS, MAX_ASSERT_VGPRS = 18, 20
MAX_MEAN_ADDED_VGPRS, MAX_ADDED_VGPRS = 3, 8
HINTS = {True: "with the hint", False: "without the hint"}  # The hint is __builtin_expect.
KERNEL_FIGURES = {
    "vgprs": "VGPRs",
    "sgprs": "SGPRs",
    "occupancy": "Occupancy",
    "scratch_bytes": "Scratch",
    "instructions": "Instructions",
}

Figures = dict[str, int]


def resources(source: str, toolchain: Toolchain) -> Resources:
    return link(toolchain, source).resources()


def describe(used: Resources) -> str:
    return f"{used.vgprs}" + (f", {used.scratch_bytes} B scratch" if used.scratch_bytes else "")


def describe_all(used: list[Resources]) -> str:
    scratch = max(each.scratch_bytes for each in used)
    return span(each.vgprs for each in used) + (f", {scratch} B scratch" if scratch else "")


def note_resource_losses(c: Comparison, case: str, figures: Both[Figures]) -> None:
    for name in figures.ours:
        kind = f"{KERNEL_FIGURES[name]}, with a print that never fires"
        c.note_loss(kind, case, figures.map(figure(name)), more_wins=name == "occupancy")


def figure(name: str) -> Callable[[Figures], float]:
    return lambda figures: figures[name]


def judge_loop(c: Comparison, subject: str, used: list[Both[Resources]], most: int) -> None:
    met = all(each.ours.vgprs <= most and not each.ours.scratch_bytes for each in used)
    c.target(f"VGPRs, {subject}", *collect(used).cells(describe_all), f"{most}, no scratch", met)


def judge_load(c: Comparison, subject: str, guard: str) -> None:
    kind = c.measure(lambda t: t.load_kind(sources.gather(guard), sources.UNIFORM_LOAD))
    c.target(f"The uniform load of {subject}", *kind.cells(str), "scalar", kind.ours == "scalar")


def loop(c: Comparison) -> None:
    points = c.points(range(1, len(sources.LOOP_VALUES) + 1))
    sweeps = {
        hinted: {
            count: c.measure(partial(resources, sources.gather(sources.cold_print(count, hinted))))
            for count in points
        }
        for hinted in HINTS
    }
    table = c.table(
        f"VGPRs of the small loop ({describe(resources(sources.gather(), c.ours))} with no print)",
        *("Arguments", "With the hint, Clang", "hcprintf", "Without, Clang", "hcprintf"),
    )
    for count in points:
        table.add(
            count, *sweeps[True][count].cells(describe), *sweeps[False][count].cells(describe)
        )
    for hinted, sweep in sweeps.items():
        for count, each in sweep.items():
            case = f"the small loop {HINTS[hinted]}, a print of {count}"
            note_resource_losses(c, case, each.map(asdict))
    used = [each for sweep in sweeps.values() for each in sweep.values()]
    judge_loop(c, f"the small loop with a print of {span(points)} arguments", used, MAX_LOOP_VGPRS)
    judge_load(c, "the small loop with a print", sources.cold_print(points[-1], True))


def asserts(c: Comparison) -> None:
    subject = "the small loop with an assert"
    used = c.measure(partial(resources, sources.gather(sources.COLD_ASSERT)))
    judge_loop(c, subject, [used], MAX_ASSERT_VGPRS)
    judge_load(c, subject, sources.COLD_ASSERT)
    note_resource_losses(c, subject, used.map(asdict))


def added_bytes(source: str, bare: str, toolchain: Toolchain) -> float:
    return link(toolchain, source).code_bytes() - link(toolchain, bare).code_bytes()


def code(c: Comparison) -> None:
    for name, count, share in (("one print", 1, "28%"), ("20 prints", 20, "1/14")):
        added = c.measure(
            partial(added_bytes, sources.sites_in_one_kernel(count), sources.kernel())
        )
        c.share_target(f"Code added by {name} of three scalars", added, " B", share)


def run_time_text(c: Comparison) -> None:
    table = c.table("Code added by a print with run-time text", "Text", "Clang", "hcprintf")
    for name, guard in (("`%s`", sources.COLD_STRING), ("format", sources.COLD_FORMAT)):
        subject, source = f"the small loop with a run-time {name}", sources.gather(guard)
        used = c.measure(partial(resources, source))
        met = used.ours.vgprs <= used.clang.vgprs if used.clang else None
        c.target(f"VGPRs, {subject}", *used.cells(describe), "Clang's", met)
        note_resource_losses(c, subject, used.map(asdict))
        added = c.measure(partial(added_bytes, source, sources.gather()))
        table.add(f"A {name}", *added.cells("{:,} B".format))
        c.note_loss("Bytes of code", subject, added)


def kernel_figures(name: str, count: int, hinted: bool, toolchain: Toolchain) -> Figures:
    linked = link(toolchain, sources.real_kernel(name, count, hinted))
    counts = linked.simulate(*sources.REAL_LAUNCH)
    if counts["messages"]:
        raise BenchError(f"the check in {name}.hip fired")
    return asdict(linked.resources()) | {"instructions": counts["instructions"] // counts["waves"]}


def beyond(bare: Figures, figures: Figures) -> Figures:
    return {name: value - bare[name] for name, value in figures.items()}


def judge_kernels(c: Comparison, subject: str, cases: list[Both[Figures]]) -> None:
    """Each case is what one print adds to one kernel."""
    vgprs, scratch, occupancy = (
        collect(case.map(figure(name)) for case in cases)
        for name in ("vgprs", "scratch_bytes", "occupancy")
    )
    # A print can also make LLVM choose fewer. Such luck must not offset a cost elsewhere.
    vgprs = vgprs.map(lambda each: [max(added, 0) for added in each])
    c.target(
        f"VGPRs added to {subject}",
        *vgprs.cells(lambda each: f"mean {mean(each):.1f}, most {max(each)}"),
        f"mean {MAX_MEAN_ADDED_VGPRS}, most {MAX_ADDED_VGPRS}",
        mean(vgprs.ours) <= MAX_MEAN_ADDED_VGPRS and max(vgprs.ours) <= MAX_ADDED_VGPRS,
    )
    most_scratch = scratch.cells(lambda each: f"{max(each)} B")
    c.target("Scratch added to them", *most_scratch, "none", max(scratch.ours) <= 0)
    lower = occupancy.cells(lambda each: f"{sum(n < 0 for n in each)} of {len(each)}")
    met = None
    if occupancy.clang:
        met = all(
            ours >= clang for ours, clang in zip(occupancy.ours, occupancy.clang, strict=True)
        )
    c.target("Cases that lose occupancy to the print", *lower, "never less than Clang's", met)


def kernels(c: Comparison) -> None:
    points = c.points(range(1, len(sources.REPORTED_VALUES) + 1))
    table = c.table(
        f"Kernels with a print of {span(points)} arguments that never fires",
        *("Kernel", "Print", *KERNEL_FIGURES.values()),
    )
    cases: list[Both[Figures]] = []
    for name in c.kernels:
        for hinted, hint in HINTS.items():
            bare = kernel_figures(name, 0, hinted, c.ours)
            sweep = {n: c.measure(partial(kernel_figures, name, n, hinted)) for n in points}
            both = collect(sweep.values())
            title = f"{name}, {hint}"
            for lowering, rows in (
                ("none", [bare]),
                ("Clang", both.clang),
                ("hcprintf", both.ours),
            ):
                if rows:
                    spans = (span(map(figure(key), rows)) for key in KERNEL_FIGURES)
                    table.add(title if lowering == "none" else "", lowering, *spans)
            for count, figures in sweep.items():
                note_resource_losses(c, f"{name} {hint}, a print of {count}", figures)
            cases += [figures.map(partial(beyond, bare)) for figures in sweep.values()]
    judge_kernels(c, f"the kernels by a cold print of {span(points)} arguments", cases)
