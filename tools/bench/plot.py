"""Line plots as SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

WIDTH, HEIGHT = 720, 360
LEFT, RIGHT, TOP, BOTTOM = 70, 540, 40, 305  # The edges of the plotting area.
COLOURS = {"Clang": "#c25400", "hcprintf": "#0061a8"}
DASHES = ("none", "6 4", "2 3", "10 3 2 3")  # One for each GPU.


@dataclass(frozen=True)
class Axis:
    ticks: Sequence[int]
    logarithmic: bool

    def place(self, value: float, start: int, end: int) -> float:
        scale = math.log if self.logarithmic else float
        low, high = scale(self.ticks[0]), scale(self.ticks[-1])
        return round(start + (end - start) * (scale(value) - low) / (high - low or 1), 1)


def axis_up_to(most: float, logarithmic: bool) -> Axis:
    if logarithmic:
        return Axis([10**power for power in range(math.ceil(math.log10(most)) + 1)], True)
    step = next(s * 10**p for p in range(20) for s in (1, 2, 5) if most <= 6 * s * 10**p)
    return Axis(range(0, math.ceil(most) + step, step), False)


def label(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def line(points: Sequence[tuple[float, float]], colour: str, dashes: str = "none") -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    style = f'fill="none" stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dashes}"'
    return f'<polyline points="{path}" {style}/>'


@dataclass
class Plot:
    title: str
    x_label: str
    logarithmic: bool
    series: dict[tuple[str, str], dict[int, float]] = field(default_factory=dict)

    def add(self, lowering: str, gpu: str, points: dict[int, float]) -> None:
        if points:
            self.series[lowering, gpu] = points

    def frame(self, across: Axis, up: Axis) -> Iterator[str]:
        yield label(LEFT, TOP - 18, self.title, "start")
        yield label((LEFT + RIGHT) / 2, BOTTOM + 42, self.x_label)
        for tick in across.ticks:
            yield label(across.place(tick, LEFT, RIGHT), BOTTOM + 20, f"{tick:,}")
        for tick in up.ticks:
            y = up.place(tick, BOTTOM, TOP)
            yield line([(LEFT, y), (RIGHT, y)], "#dddddd")
            yield label(LEFT - 8, y + 4, f"{tick:,}", "end")

    def curves(self, across: Axis, up: Axis) -> Iterator[str]:
        gpus = list(dict.fromkeys(gpu for _, gpu in self.series))
        for index, ((lowering, gpu), points) in enumerate(sorted(self.series.items())):
            colour, dashes = COLOURS[lowering], DASHES[gpus.index(gpu) % len(DASHES)]
            placed = [
                (across.place(x, LEFT, RIGHT), up.place(y, BOTTOM, TOP)) for x, y in points.items()
            ]
            yield line(placed, colour, dashes)
            yield from (f'<circle cx="{x}" cy="{y}" r="2.5" fill="{colour}"/>' for x, y in placed)
            key = TOP + 10 + 22 * index
            yield line([(RIGHT + 20, key), (RIGHT + 48, key)], colour, dashes)
            yield label(RIGHT + 54, key + 4, f"{lowering}, {gpu}", "start")

    def svg(self) -> str:
        across = Axis(sorted({x for s in self.series.values() for x in s}), self.logarithmic)
        up = axis_up_to(max(y for s in self.series.values() for y in s.values()), self.logarithmic)
        parts = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
            'font-family="sans-serif" font-size="13">',
            f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
            *self.frame(across, up),
            *self.curves(across, up),
            "</svg>\n",
        )
        return "\n".join(parts)
