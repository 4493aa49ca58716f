"""Measures one thing under both lowerings, and enters the result in the report."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Generic, TypeVar

from plot import Plot
from report import Findings, Loss, Table, Target
from toolchain import BenchError, Toolchain

T = TypeVar("T")
U = TypeVar("U")
MAX_GROWTH = 12  # For ten times the input.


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


@dataclass(frozen=True)
class Comparison:
    """The two lowerings for one GPU."""

    clang: Toolchain | None  # None if only ours is to be measured.
    ours: Toolchain
    findings: Findings
    downloads: Path  # Where tools/install-deps.sh puts what apt lacks.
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
        self.findings.details.append(Table(f"{title}, {self.gpu}", headings))
        return self.findings.details[-1]

    def plot(self, file: str, empty: Plot, points: dict[int, Both[float]]) -> None:
        plot = self.findings.plots.setdefault(file, empty)
        clang = {x: y.clang for x, y in points.items() if y.clang is not None}
        plot.add("Clang", self.gpu, clang)
        plot.add("hcprintf", self.gpu, {x: y.ours for x, y in points.items()})

    def target(self, measure: str, clang: str, ours: str, limit: str, met: bool | None) -> None:
        """`met` is None where the figures at hand cannot tell."""
        self.findings.targets.append(Target(measure, self.gpu, clang, ours, limit, met))

    def share_target(self, measure: str, cost: Both[float], unit: str, share: str) -> None:
        """`share` is written as 28% or as 1/14."""
        clang, ours = cost.cells(lambda value: f"{value:,.0f}{unit}")
        met = None
        if cost.clang is not None:
            ours += f" ({cost.ours / cost.clang:.1%})"
            met = cost.ours <= cost.clang * Fraction(share.replace("%", "/100"))
        self.target(measure, clang, ours, f"{share} of Clang's", met)
        self.note_loss(measure, "", cost)

    def growth_target(self, measure: str, small: float, large: float, unit: str) -> None:
        figure = f"{large / small:.1f} times ({small:,.1f} to {large:,.1f} {unit})"
        self.target(measure, "", figure, f"{MAX_GROWTH} times", large <= MAX_GROWTH * small)

    def note_loss(self, kind: str, case: str, cost: Both[float], more_wins: bool = False) -> None:
        """Lists the case if Clang's figure is the better one."""
        clang, ours = cost.clang, cost.ours
        if clang is not None and (clang > ours if more_wins else clang < ours):
            self.findings.losses.append(Loss(kind, case, self.gpu, clang, ours))

    def note_losses(self, kind: str, sweep: dict[int, Both[float]], unit: str) -> None:
        for point, cost in sweep.items():
            self.note_loss(kind, f"{point:,} {unit}", cost)
