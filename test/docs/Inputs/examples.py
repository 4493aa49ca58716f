"""Runs the examples of Markdown pages, and compares their output with what the pages show.

docs/contributing.md says how a page marks an example.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>file|needs): (?P<value>.+) -->\n+)?"
    r"(?P<indent> *)```(?P<language>.*)\n(?P<body>(?:.*\n)*?)(?P=indent)```$",
    re.MULTILINE,
)
# Ends each command's output with its exit code between two separators, and keeps $? as it was.
SEPARATOR = "\x1e"
EPILOGUE = r"""code=$?; printf '\036%d\036' $code; (exit $code)"""


@dataclass
class Step:
    line: int
    command: str
    shown: list[str] = field(default_factory=list)


def console_steps(body: str, first_line: int) -> Iterator[Step]:
    step = None
    for number, line in enumerate(body.splitlines(), first_line):
        if step and step.command.endswith("\\"):
            step.command += "\n" + line
        elif line.startswith("$ "):
            if step:
                yield step
            step = Step(number, line[2:])
        elif step:
            step.shown.append(line)
        else:
            yield Step(number, "echo 'a console block starts with a command'; false")
    if step:
        yield step


def file_step(name: str, body: str, line: int, root: Path) -> Step:
    """Compares the block with a file of the checkout, or else writes it for later commands."""
    text, path = f"printf %s {shlex.quote(body)}", shlex.quote(name)
    if Path(name).parts[0] != Path(name).name and (root / Path(name).parts[0]).exists():
        return Step(line, f"{text} | diff - {path}")
    return Step(line, f"mkdir -p $(dirname {path}) && {text} > {path}")


def page_steps(text: str, root: Path, features: set[str]) -> Iterator[Step]:
    for block in BLOCK.finditer(text):
        body = textwrap.dedent(block["body"]) if block["indent"] else block["body"]
        line = text.count("\n", 0, block.start("body")) + 1
        if block["mark"] == "needs" and not features.issuperset(block["value"].split()):
            continue
        if block["mark"] == "file":
            yield file_step(block["value"], body, line, root)
        elif block["language"] == "console":
            yield from console_steps(body, line)


def matches(shown: list[str], output: str) -> bool:
    def pattern(line: str) -> str:
        if line.strip() == "...":
            return r"(?:.*\n)*?"
        return ".*".join(map(re.escape, line.rstrip().split("..."))) + r"\n"

    trimmed = "".join(line.rstrip() + "\n" for line in output.splitlines())
    return re.fullmatch("".join(map(pattern, shown)), trimmed) is not None


def faults(steps: list[Step], folder: Path) -> Iterator[tuple[Step, str]]:
    script = "".join(f"{step.command}\n{EPILOGUE}\n" for step in steps)
    fields = subprocess.run(
        ["bash", "-o", "pipefail", "-c", script],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        check=False,
    ).stdout.split(SEPARATOR)
    for index, step in enumerate(steps):
        output, *code = fields[2 * index : 2 * index + 2]
        if not code:
            yield step, f"ended the shell, and printed:\n{output}"
            return
        code_is_shown = any(later.command == "echo $?" for later in steps[index + 1 : index + 2])
        if code != ["0"] and not code_is_shown:
            yield step, f"exited with {code[0]}, and printed:\n{output}"
        elif not matches(step.shown, output):
            yield step, f"printed something else:\n{output}"


def make_checkout(folder: Path, root: Path, build: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "build").symlink_to(build)
    for name in ("docs", "include", "test", "tools"):
        (folder / name).symlink_to(root / name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--root", "--build", "--scratch"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--features", required=True)
    parser.add_argument("pages", type=Path, nargs="+")
    options = parser.parse_args()

    features = set(options.features.split(","))
    failed = False
    for page in options.pages:
        folder = options.scratch / page.stem
        make_checkout(folder, options.root, options.build)
        steps = list(page_steps(page.read_text(encoding="utf-8"), options.root, features))
        for step, fault in faults(steps, folder):
            print(f"{page}:{step.line}: `{step.command}` {fault}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
