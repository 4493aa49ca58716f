"""Measures one thing under both lowerings, and enters the result in the report."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from plot import Plot
from report import VERDICTS, Report, Table
from toolchain import BenchError, Toolchain

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Both(Generic[T]):
    clang: T | None  # None where it was not measured.
    ours: T

    def map(self, function: Callable[[T], U]) -> "Both[U]":
        return Both(None if self.clang is None else function(self.clang), function(self.ours))

    def cells(self, show: Callable[[T], str] = "{:,}".format) -> tuple[str, str]:
        shown = self.map(show)
        return shown.clang or "", shown.ours


def collect(points: Iterable[Both[T]]) -> Both[list[T]]:
    listed = list(points)
    clang = [point.clang for point in listed if point.clang is not None]
    return Both(clang or None, [point.ours for point in listed])


def span(values: Iterable[float], form: str = "{:,}") -> str:
    """The least and the greatest, or the one if they read alike."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(map(form.format, ordered[:1] + ordered[-1:])))


def name_points(some: list[int], sweep: list[int]) -> str:
    return span(some) if some == sweep else ", ".join(f"{point:,}" for point in some)


@dataclass(frozen=True)
class Comparison:
    """The two lowerings for one GPU."""

    clang: Toolchain | None  # None if only ours is to be measured.
    ours: Toolchain
    report: Report
    repeats: int
    chosen_points: Sequence[int]  # If empty, each sweep has its own.
    kernels: Sequence[str]

    @property
    def gpu(self) -> str:
        return self.ours.gpu

    def measure(self, function: Callable[[Toolchain], T]) -> Both[T]:
        return Both(function(self.clang) if self.clang else None, function(self.ours))

    def points(self, sweep: Sequence[int]) -> list[int]:
        points = [point for point in sweep if point in (self.chosen_points or sweep)]
        if not points:
            raise BenchError(f"--at names none of the points {', '.join(map(str, sweep))}")
        return points

    def table(self, title: str, *headings: str) -> Table:
        self.report.details.append(Table(f"{title}, {self.gpu}", headings))
        return self.report.details[-1]

    def plot(self, file: str, empty: Plot, points: dict[int, Both[float]]) -> None:
        plot = self.report.plots.setdefault(file, empty)
        clang = {x: y.clang for x, y in points.items() if y.clang is not None}
        plot.add("Clang", self.gpu, clang)
        plot.add("hcprintf", self.gpu, {x: y.ours for x, y in points.items()})

    def target(self, measure: str, clang: str, ours: str, limit: str, met: bool | None) -> None:
        """`met` is None where the figures at hand cannot tell."""
        self.report.targets.add(measure, self.gpu, clang, ours, limit, VERDICTS[met])

    def share_target(self, measure: str, cost: Both[float], unit: str, divisor: int) -> None:
        clang, ours = cost.cells(lambda value: f"{value:,.0f}{unit}")
        met = None
        if cost.clang is not None:
            ours += f" ({cost.ours / cost.clang:.1%})"
            met = cost.ours * divisor <= cost.clang
        self.target(measure, clang, ours, f"1/{divisor} of Clang's", met)
        self.note_losses(measure, {0: cost})

    def note_losses(
        self, measure: str, points: dict[int, Both[float]], unit: str = "", more_wins: bool = False
    ) -> None:
        """Lists the points of a sweep at which Clang's figure is the better one."""
        lost = {
            x: y
            for x, y in points.items()
            if y.clang is not None and (y.clang > y.ours if more_wins else y.clang < y.ours)
        }
        if lost:
            where = f", at {name_points(list(lost), list(points))} {unit}" if unit else ""
            figures = collect(lost.values()).cells(lambda values: span(values, "{:,.0f}"))
            self.report.losses.add(measure + where, self.gpu, *figures)
