#!/usr/bin/env python3
"""Writes a kernel of random prints, and its twin for glibc. The same seed gives the same text.

usage: prints.py SEED COUNT KERNEL TWIN

Only what C, POSIX, glibc or OpenCL defines is generated. The twin differs where glibc cannot take
the kernel's print as it is: vectors are split, narrow types promoted, C23's lengths replaced, and a
null string is empty. So is a %n.
"""

import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

ROWS = 4  # Lanes take their values from different rows of a table.
COLUMNS = 24
PRINTS_A_FUNCTION = 10

INTEGER_LENGTHS = {
    "": "int",
    "hh": "int",
    "h": "int",
    "l": "long",
    "ll": "long long",
    "j": "long",
    "z": "long",
    "t": "long",
    "q": "long long",
    "Z": "long",
}
# C23's, and what they mean with glibc's types. glibc 2.36 lacks them.
C23_LENGTHS = {"w8": "hh", "w16": "h", "w32": "", "w64": "l"}
C23_LENGTHS |= {"wf8": "hh", "wf16": "l", "wf32": "l", "wf64": "l"}
NOT_IN_A_VA_LIST = ("wf16", "wf32")
VECTOR_INTEGERS = {"hh": "char", "h": "short", "hl": "int", "l": "long"}
VECTOR_FLOATS = {"h": "half", "hl": "float", "l": "double"}
FLAGS = {
    "di": "-+ 0'I",
    "u": "-+ 0'I",
    "oxX": "-+ #0",
    "bB": "-+ #0",
    "fFgG": "-+ #0'",
    "eEaA": "-+ #0",
    "cps": "-",
}
REALS = "fFeEgGaA"
LETTERS = "dddiuoxXbbBfFeEgGaAcpssssssssn"
CHARACTERS = 'abcdlsvn XYZ019$*.-#|%%\\"?\té√🙂'
# How a format reaches the print. The first two are constant at every optimisation level.
WAYS = {
    "literal": 10,
    "choice": 1,
    "slot": 1,
    "wrapper": 1,
    "run-time": 4,
    "stack": 1,
    "va_list": 2,
}


@dataclass(frozen=True)
class Argument:
    device: str
    glibc: list[str]


@dataclass(frozen=True)
class Conversion:
    letter: str
    length: str
    width_star: bool
    precision_star: bool
    vector_size: int = 0


@dataclass
class Print:
    way: str
    has_prototype: bool  # The call is not variadic, so nothing is promoted.
    conversions: list[Conversion] = field(default_factory=list)
    arguments: list[Argument] = field(default_factory=list)
    # For each conversion, the indices of its stars' arguments and then of its own.
    takes: list[list[int]] = field(default_factory=list)
    is_positional: bool = False

    def place(self, index: int) -> str:
        return f"{index + 1}$" if self.is_positional else ""


def same(expression: str) -> Argument:
    return Argument(expression, [expression])


def quote(text: str) -> str:
    escapes = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\", "?": "\\?"}
    return '"' + "".join(escapes.get(character, character) for character in text) + '"'


class Generator(Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def size(self) -> int:
        """Mostly within a word or a packet. The largest pass the limits of constant folding."""
        if self.chance(0.01):
            return self.randint(250, 262)
        return self.randint(0, self.choice([3, 9, 9, 18, 18, 66, 122]))

    def text(self, length: int) -> str:
        characters = CHARACTERS if self.chance(0.2) else CHARACTERS[:-3]
        return "".join(self.choices(characters, k=length))

    def string(self) -> str:
        if self.chance(0.03):
            return "NULL_STRING"
        return quote(self.text(self.randint(4090, 4100) if self.chance(0.001) else self.size()))

    def integer(self) -> str:
        power = 1 << self.choice([0, 7, 8, 15, 16, 31, 32, 63])
        values = [0, self.randint(-99, 99), self.getrandbits(self.randint(1, 64))]
        values += [self.choice([power, -power]) + self.randint(-1, 1)]
        return f"{self.choice(values) % 2**64:#x}ul"

    def real(self) -> str:
        if self.chance(0.15):
            special = ["__builtin_inf()", '__builtin_nan("")', "0.0", "0x1p-1074", "0x1.fp1023"]
            return self.choice(["", "-"]) + self.choice(special)
        return (self.uniform(-1, 1) * 10.0 ** self.randint(-12, 12)).hex()

    def narrow_real(self) -> str:
        """Exact as a half and as a bfloat."""
        return (self.randint(-255, 255) * 2.0 ** self.randint(-12, 7)).hex()

    def star(self) -> str:
        return str(self.size() * self.choice([1, 1, -1]))

    def columns(self) -> dict[str, str]:
        """A value for each array in a row of the table, as prelude.h orders them."""
        return {
            "integers": self.integer(),
            "reals": self.real(),
            "narrow": self.narrow_real(),
            "stars": self.star(),
            "strings": self.string(),
        }

    def table(self) -> str:
        rows = []
        for _ in range(ROWS):
            arrays = zip(*(self.columns().values() for _ in range(COLUMNS)), strict=True)
            rows.append(",\n".join("{" + ", ".join(array) + "}" for array in arrays))
        return "DEV row table[ROWS] = {{" + "}, {".join(rows) + "}};\n"

    def value(self, array: str) -> str:
        if self.chance(0.35):
            return self.columns()[array]
        return f"r->{array}[{self.randrange(COLUMNS)}]"

    def integer_length(self, way: str) -> str:
        if self.chance(0.8):
            return self.choice(list(INTEGER_LENGTHS))
        return self.choice(
            [n for n in C23_LENGTHS if way != "va_list" or n not in NOT_IN_A_VA_LIST]
        )

    def conversion(self, way: str) -> Conversion:
        letter = self.choice(LETTERS)
        if letter == "n":
            return Conversion(letter, "", False, False)
        c = Conversion(letter, "", self.chance(0.15), letter not in "cp" and self.chance(0.15))
        is_real = letter in REALS
        if letter in "cps":
            return c
        if way in ("literal", "choice") and self.chance(0.06):
            length = self.choice(list(VECTOR_FLOATS if is_real else VECTOR_INTEGERS))
            return Conversion(letter, length, False, False, self.choice([2, 3, 4, 8, 16]))
        if not is_real:
            return replace(c, length=self.integer_length(way))
        # glibc's long double has more bits than the device's, and %La shows them.
        return replace(c, length=self.choice(["", "", "l", "" if letter in "aA" else "L"]))

    def vector(self, c: Conversion) -> Argument:
        if c.letter in REALS:
            element, array = VECTOR_FLOATS[c.length], "narrow"
        else:
            element, array = VECTOR_INTEGERS[c.length], "integers"
        values = [f"({element}){self.value(array)}" for _ in range(c.vector_size)]
        return Argument(f"vector<{element}, {c.vector_size}>{{{', '.join(values)}}}", values)

    def real_argument(self, c: Conversion, p: Print) -> Argument:
        if c.length == "L":
            return same(f"(long double){self.value('reals')}")
        if p.way == "va_list" or self.chance(0.7):
            return same(self.value("reals"))
        value = self.value("narrow")
        return Argument(f"({self.choice(['half', 'bfloat', 'float'])}){value}", [value])

    def integer_argument(self, c: Conversion, p: Print) -> Argument:
        value = self.value("integers")
        wide = INTEGER_LENGTHS[C23_LENGTHS.get(c.length, c.length)]
        if not p.has_prototype:
            narrow = ["bool", "signed char", "unsigned short", "unsigned"] if wide == "int" else []
            return same(f"({self.choice([wide, wide, *narrow])}){value}")
        narrow_type = self.choice(["bool", "char", "short", "int", "long"])
        # Clang marks how a narrow type extends to an int. From there the conversion decides.
        sign = "signed" if c.letter in "di" else "unsigned"
        whole = f"{sign} long" if narrow_type == "long" else f"{sign} int"
        return Argument(f"({narrow_type}){value}", [f"({wide})({whole})({narrow_type}){value}"])

    def argument(self, c: Conversion, p: Print) -> Argument:
        if c.vector_size:
            return self.vector(c)
        if c.letter == "s":
            return same(self.value("strings"))
        if c.letter == "n":
            return Argument("(int *)r->stars", ['""'])
        if c.letter == "p":
            return same(f"(void *){self.value('integers')}")
        if c.letter == "c":
            return same(f"(int){self.value('integers')}")
        if c.letter in REALS:
            return self.real_argument(c, p)
        return self.integer_argument(c, p)

    def shuffle_positions(self, p: Print) -> None:
        """Reorders the arguments, and has one conversion print its argument again."""
        p.is_positional = True
        again = self.randrange(len(p.conversions))
        p.conversions.append(p.conversions[again])
        p.takes.append(p.takes[again])
        order = self.sample(range(len(p.arguments)), len(p.arguments))
        p.arguments = [p.arguments[old] for old in order]
        p.takes = [[order.index(old) for old in taken] for taken in p.takes]

    def print(self) -> Print:
        way = self.choices(list(WAYS), list(WAYS.values()))[0]
        p = Print(way, way in ("literal", "run-time") and self.chance(0.15))
        for _ in range(self.randint(0, 20 if self.chance(0.03) else 4)):
            c = self.conversion(way)
            stars = [same(self.value("stars")) for _ in range(c.width_star + c.precision_star)]
            first = len(p.arguments)
            p.arguments += [*stars, self.argument(c, p)]
            p.conversions.append(c)
            p.takes.append(list(range(first, len(p.arguments))))
        if p.conversions and self.chance(0.2):
            self.shuffle_positions(p)
        return p

    def spell(self, p: Print, c: Conversion, taken: list[int]) -> tuple[str, str]:
        """The conversion with random flags, width and precision, for the device and for glibc."""
        split = [sum(len(before.glibc) for before in p.arguments[:index]) for index in taken]
        if c.letter == "n":
            return f"%{p.place(taken[0])}n", f"%{p.place(split[0])}.0s"
        allowed = next(flags for letters, flags in FLAGS.items() if c.letter in letters)
        if p.is_positional and c.width_star and c.letter in REALS:
            # Given a negative width by position, glibc 2.36 pads with zeros on the right.
            allowed = allowed.replace("0", "")
        flags = "".join(self.choices(allowed, k=self.choice([0, 0, 1, 1, 2, 4])))
        width = str(self.size() or "") if self.chance(0.4) else ""
        precision = f".{self.size() or self.choice(['', '0', '00'])}"
        precision = precision if c.letter not in "cp" and self.chance(0.4) else ""

        def write(numbers: list[int], length: str) -> str:
            places = [p.place(number) for number in numbers]
            amounts = f"*{places[0]}" if c.width_star else width
            amounts += f".*{places[-2]}" if c.precision_star else precision
            return f"%{places[-1]}{flags}{amounts}{length}{c.letter}"

        if c.length == "q" and p.is_positional:  # glibc 2.36 then takes only 32 bits.
            return write(taken, "q"), write(split, "ll")
        if not c.vector_size:
            return write(taken, c.length), write(split, C23_LENGTHS.get(c.length, c.length))
        length = "" if c.length == "hl" or c.letter in REALS else c.length
        elements = [write([split[0] + i], length) for i in range(c.vector_size)]
        return write(taken, f"v{c.vector_size}{c.length}"), ",".join(elements)

    def format(self, p: Print, number: int) -> tuple[str, str]:
        """One of the formats that fit the print's arguments, for the device and for glibc."""
        device, glibc = "", ""
        for c, taken in zip(p.conversions, p.takes, strict=True):
            between = self.text(self.size() // 4).replace("%", "%%")
            ours, theirs = self.spell(p, c, taken)
            device, glibc = device + between + ours, glibc + between + theirs
        end = self.text(self.size()).replace("%", "%%") + f"#{number}" if self.chance(0.9) else ""
        return quote(f"{device}{end}\n"), quote(f"{glibc}{end}\n")

    def statement(self, number: int) -> tuple[str, str]:
        p = self.print()
        (one, glibc_one), (other, glibc_other) = self.format(p, number), self.format(p, number)
        function = {"wrapper": "wrapper", "va_list": "VARIADIC"}.get(p.way, "printf")
        device = {"choice": f"odd ? {other} : {one}", "slot": f"(slot = {one}, slot)"}
        device["run-time"] = device["va_list"] = f"hide(odd ? {other} : {one})"
        device["stack"] = f"copy(stack, odd ? {other} : {one})"
        varies = p.way in ("choice", "run-time", "stack", "va_list")
        if p.has_prototype:
            types = "".join(f", decltype(value({each.device}))" for each in p.arguments)
            function = f"((int (*)(const char *{types}))printf)"
        ours = [device.get(p.way, one), *(each.device for each in p.arguments)]
        theirs = [f"odd ? {glibc_other} : {glibc_one}" if varies else glibc_one]
        theirs += [value for each in p.arguments for value in each.glibc]
        line = f"  report({number}, {{}});\n" if self.chance(0.9) else "  {};\n"
        calls = f"{function}({', '.join(ours)})", f"printf({', '.join(theirs)})"
        return line.format(calls[0]), line.format(calls[1])


def write_sources(seed: int, count: int, kernel: Path, twin: Path) -> None:
    generator = Generator(seed)
    head = f'enum {{ ROWS = {ROWS}, COLUMNS = {COLUMNS} }};\n#include "prelude.h"\n'
    head += generator.table()
    parts, calls = [(head, head)], ""
    for first in range(0, count, PRINTS_A_FUNCTION):
        start = f"GROUP void from_{first}(const row *r, bool odd) {{\n  const char *slot;\n"
        start += "  char stack[STACK_BYTES];\n"
        numbers = range(first, min(first + PRINTS_A_FUNCTION, count))
        parts += [(start, start), *map(generator.statement, numbers), ("}\n", "}\n")]
        calls += f"  from_{first}(&table[LANE % ROWS], LANE & 1);\n"
    end = f"KERNEL void k() {{\n{calls}}}\n"
    for side, path in enumerate((kernel, twin)):
        path.write_text("".join(part[side] for part in parts) + end, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    write_sources(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]), Path(sys.argv[4]))
