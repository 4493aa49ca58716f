"""What a run found, as Markdown."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from plot import Plot


@dataclass
class Table:
    title: str
    headings: Sequence[str]
    rows: list[Sequence[str]] = field(default_factory=list)

    def add(self, *cells: object) -> None:
        self.rows.append([str(cell) for cell in cells])

    def __str__(self) -> str:
        lines = [self.headings, ["---"] * len(self.headings), *self.rows]
        return f"### {self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


@dataclass(frozen=True)
class Target:
    measure: str
    gpu: str
    clang: str
    ours: str
    limit: str
    met: bool | None  # None where the figures at hand cannot tell.


@dataclass(frozen=True)
class Loss:
    """A measurement in which Clang's own lowering has the better figure."""

    kind: str
    case: str
    gpu: str
    clang: float
    ours: float

    @property
    def ratio(self) -> float:
        low, high = sorted((self.clang, self.ours))
        return high / max(low, 1)

    def cells(self) -> tuple[str, str, str]:
        case = ", ".join(filter(None, (self.case, self.gpu)))
        return case, f"{self.clang:,.0f}", f"{self.ours:,.0f}"


@dataclass
class Findings:
    """Those for one GPU."""

    targets: list[Target] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    details: list[Table] = field(default_factory=list)
    plots: dict[str, Plot] = field(default_factory=dict)  # By the name of the file.


def for_each_gpu(targets: list[Target], cell: Callable[[Target], str]) -> str:
    cells = list(map(cell, targets))
    return " / ".join(cells if len(set(cells)) > 1 else cells[:1])


def verdict(targets: list[Target]) -> str:
    if missed := [target.gpu for target in targets if target.met is False]:
        return f"**missed** on {' and '.join(missed)}"
    return "met" if all(target.met for target in targets) else ""


def target_table(title: str, targets: Iterable[Target]) -> Table:
    table = Table(title, ("Measure", "Clang", "hcprintf", "Target", "Result"))
    by_measure = defaultdict(list)
    for target in targets:
        by_measure[target.measure].append(target)
    for measure, each in by_measure.items():
        clang, ours = for_each_gpu(each, lambda t: t.clang), for_each_gpu(each, lambda t: t.ours)
        table.add(measure, clang, ours, for_each_gpu(each, lambda t: t.limit), verdict(each))
    return table


def worst_losses(losses: list[Loss]) -> Table:
    headings = ("Measure", "Cases", "The worst", "Clang", "hcprintf")
    table = Table("Where Clang's own lowering wins", headings)
    for kind in dict.fromkeys(loss.kind for loss in losses):
        cases = [loss for loss in losses if loss.kind == kind]
        table.add(kind, len(cases), *max(cases, key=lambda loss: loss.ratio).cells())
    return table


def all_losses(losses: list[Loss]) -> Table:
    table = Table("Every case that Clang wins", ("Measure", "Case", "Clang", "hcprintf"))
    for loss in losses:
        table.add(loss.kind, *loss.cells())
    return table


@dataclass(frozen=True)
class Report:
    llvm_version: str
    by_gpu: dict[str, Findings]

    @property
    def targets(self) -> list[Target]:
        return [target for found in self.by_gpu.values() for target in found.targets]

    @property
    def losses(self) -> list[Loss]:
        return [loss for found in self.by_gpu.values() for loss in found.losses]

    def misses_a_target(self) -> bool:
        return any(target.met is False for target in self.targets)

    def headlines(self) -> str:
        title = f"Targets, with LLVM {self.llvm_version}, for {' / '.join(self.by_gpu)}"
        return markdown([target_table(title, self.targets), worst_losses(self.losses)])

    def details(self) -> str:
        tables = [table for found in self.by_gpu.values() for table in found.details]
        return markdown([*tables, all_losses(self.losses)])

    def plots(self) -> dict[str, Plot]:
        merged: dict[str, Plot] = {}
        for found in self.by_gpu.values():
            for name, plot in found.plots.items():
                merged.setdefault(name, plot).series.update(plot.series)
        return merged


def markdown(tables: Iterable[Table]) -> str:
    return "\n".join(str(table) for table in tables if table.rows)
