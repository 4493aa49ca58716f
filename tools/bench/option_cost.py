"""What control=launch and host=own cost a kernel."""

from functools import partial
from statistics import mean

import sources
from comparison import Comparison, span
from firing_cost import ATOMICS, WAVES, many_waves
from resting_cost import HINTS, added_bytes, resources
from toolchain import BenchError, Toolchain, link

MAX_SLEEPING_INSTRUCTIONS, MAX_MEAN_LAUNCH_VGPRS = 5, 6
FEW_ROUNDS, MANY_ROUNDS = 8, 72
COUNTS = (1, 3, 6)


def each_round(guard: str, toolchain: Toolchain) -> tuple[float, float]:
    """All the instructions of one round of the small loop, and the vector ones among them."""
    code = link(toolchain, sources.gather(guard, unrolls=False))
    few, many = (code.simulate(*sources.gather_launch(n)) for n in (FEW_ROUNDS, MANY_ROUNDS))
    if many["messages"]:
        raise BenchError("a print that should be asleep fired")
    rounds = MANY_ROUNDS - FEW_ROUNDS
    total, vector = ((many[n] - few[n]) / rounds for n in ("instructions", "vector instructions"))
    return total, vector


def asleep(c: Comparison) -> None:
    table = c.table("Each time that a sleeping print is passed", "Print", "Instructions", "Vector")
    bare = each_round(sources.NOTHING, c.ours)

    def added(name: str, guard: str) -> tuple[float, float]:
        total, vector = each_round(guard, c.ours.with_options(sources.ASLEEP))
        table.add(name, f"{total - bare[0]:g}", f"{vector - bare[1]:g}")
        return total - bare[0], vector - bare[1]

    points = c.points(range(1, len(sources.LOOP_VALUES) + 1))
    plain = [added(f"a print of {n}", sources.print_of(sources.LOOP_VALUES[:n])) for n in points]
    costly = [added(name, guard) for name, guard in sources.COSTLY_PRINTS.items()]
    for measure, cases in (
        (f"instructions to pass a sleeping print of {span(points)} arguments", plain),
        ("the same, where its arguments take work but have no side effects", costly),
    ):
        total, vector = zip(*cases, strict=True)
        c.target(
            f"`control=launch`: {measure}",
            "",
            f"{span(total, '{:g}')}, {span(vector, '{:g}')} vector",
            f"{MAX_SLEEPING_INSTRUCTIONS}, all scalar",
            max(total) <= MAX_SLEEPING_INSTRUCTIONS and max(vector) <= 0,
        )


def vgprs(source: str, toolchain: Toolchain) -> int:
    return resources(source, toolchain).vgprs


def launch_registers(c: Comparison) -> None:
    points = c.points(COUNTS)
    table = c.table("VGPRs with `control=launch`", "Kernel", "No print", "Fixed", "At launch")
    added = []
    for name in c.kernels:
        for hinted, hint in HINTS.items():
            bare = vgprs(sources.real_kernel(name, 0, hinted), c.ours)
            printing = [sources.real_kernel(name, count, hinted) for count in points]
            fixed, at_launch = (
                [vgprs(source, toolchain) for source in printing]
                for toolchain in (c.ours, c.ours.with_options(sources.ASLEEP))
            )
            table.add(f"{name}, {hint}", bare, span(fixed), span(at_launch))
            added += [max(used - bare, 0) for used in at_launch]
    c.target(
        "`control=launch`: VGPRs added to the kernels by a print",
        "",
        f"mean {mean(added):.1f}, most {max(added)}",
        f"mean {MAX_MEAN_LAUNCH_VGPRS}",
        mean(added) <= MAX_MEAN_LAUNCH_VGPRS,
    )


def fixed_silence(c: Comparison) -> None:
    source = sources.kernel(sources.three_scalars())
    added = added_bytes(source, sources.kernel(), c.ours.with_options("only=none"))
    measure = "Code added by a print under `only=none`, without `control=launch`"
    c.target(measure, "", f"{added:,} B", "none", added <= 0)


def own_traffic(c: Comparison) -> None:
    own, points = c.ours.with_options("host=own"), c.points(WAVES)
    runs = [many_waves(count, "phase", own) for count in points]
    atomics, interrupts = (sum(run[name] for run in runs) for name in (ATOMICS, "interrupts"))
    measure = f"`host=own`: system-scope atomics and interrupts, {span(points)} waves"
    c.target(measure, "", f"{atomics:,} and {interrupts:,}", "none", atomics == interrupts == 0)


def own_registers(c: Comparison) -> None:
    points = c.points(COUNTS)
    cases = {
        "an assert": sources.gather(sources.COLD_ASSERT),
        "a run-time `%s`": sources.gather(sources.COLD_STRING),
        "a run-time format": sources.gather(sources.COLD_FORMAT),
    }
    for count in points:
        cases[f"the small loop, a print of {count}"] = sources.gather(
            sources.cold_print(count, True)
        )
        cases |= {
            f"{k}, a print of {count}": sources.real_kernel(k, count, True) for k in c.kernels
        }
    table = c.table("VGPRs by host", "Print", "`host=hip`", "`host=own`")
    more = []
    for name, source in cases.items():
        hip, own = map(partial(vgprs, source), (c.ours, c.ours.with_options("host=own")))
        table.add(name, hip, own)
        more.append(own - hip)
    c.target("`host=own`: VGPRs beyond `host=hip`", "", span(more), "none", max(more) <= 0)
