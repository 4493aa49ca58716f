"""What a run found, as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from plot import Plot

VERDICTS = {True: "met", False: "**missed**", None: ""}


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


class Report:
    def __init__(self, llvm_version: str) -> None:
        headings = ("Measure", "GPU", "Clang", "hcprintf")
        self.targets = Table(f"Targets, with LLVM {llvm_version}", (*headings, "Target", "Result"))
        self.losses = Table("Where Clang's own lowering wins", headings)
        self.details: list[Table] = []
        self.plots: dict[str, Plot] = {}  # By the name of the file.

    def misses_a_target(self) -> bool:
        return any(row[-1] == VERDICTS[False] for row in self.targets.rows)

    def __str__(self) -> str:
        tables = (self.targets, self.losses, *self.details)
        return "\n".join(str(table) for table in tables if table.rows)
