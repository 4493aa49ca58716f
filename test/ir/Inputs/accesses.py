#!/usr/bin/env python3
"""Lists the memory accesses of text IR: the atomic ones, and those that start from the implicit
arguments or the dispatch packet. They come sorted, once each.

    load i64 [implicit+80]+40
    store i32 [[implicit+80]]+24*i+16 = 2
    cmpxchg i64 [implicit+80]+24 system acquire monotonic

[X] is the word at X, and i is any value that is not followed. So a test can state offsets, orders
and scopes without depending on the order of instructions, and AMD's code is read in the same way.
A release fence and the relaxed atomic after it are shown as one release, and the runtime's own
counters as `queues`. A loop over two constants shows its accesses for each. Calls are not
followed: inline and optimise first.
"""

import re
import sys
from collections import Counter

# A sum of terms with their factors. The term "" is the constant.
Sum = dict[str, int]

ROOT = "implicit|dispatch|queues"
VALUE = r"(%[\w.]+|-?\d+)"
POINTER = r"ptr(?: addrspace\(\d\))? (%[\w.]+)"
FLAGS = r"(?:(?:nuw|nsw|nusw|nneg|inbounds|disjoint|exact) )*"
ACCESS = r"\b(load|store|cmpxchg|atomicrmw \w+) (?:atomic |volatile |weak )*"
ORDERING = r'(?: syncscope\("([\w-]+)"\))?((?: (?:monotonic|acquire|release|acq_rel|seq_cst))*)'
# Within a block, and with no other access between them.
FENCED = r"  fence release\n((?:  (?!.*(?:load|store|cmpxchg|atomicrmw) ).*\n)*  .*?) monotonic"
PINNED = rf'.*asm (?:sideeffect )?"", "[^"]*"\(\w+ (?:noundef )?{VALUE}\)'
SPARE_PAYLOAD = {"queues": 1, "": 24}
UNCHANGED = [
    rf"(?:[zs]ext|trunc|inttoptr|ptrtoint|addrspacecast|bitcast|freeze) [^%]*{VALUE}",
    r".*@llvm\.amdgcn\.readfirstlane.*(%[\w.]+)",
    PINNED,
    rf"and \w+ {VALUE}, \d{{9,}}",  # What is left of arithmetic in 32 bits.
]


def add(a: Sum, b: Sum, factor: int = 1) -> Sum:
    total = Counter(a)
    total.update({term: n * factor for term, n in b.items()})
    return {term: n for term, n in total.items() if n}


def show(value: Sum) -> str:
    bases = sorted(term for term in value if re.search(ROOT, term))
    strides = {n for term, n in value.items() if term and term not in bases}
    strides = {n for n in strides if n < 1 << 32}  # A ticket's high half, which a trunc has cut.
    constant = [str(value[""])] if "" in value else []
    return "+".join(bases + [f"{n}*i" for n in sorted(strides, reverse=True)] + constant)


class Function:
    def __init__(self, body: str, structs: dict[str, str], turn: int) -> None:
        self.structs, self.turn = structs, turn
        self.definitions = dict(re.findall(r"^  (%[\w.]+) = (.*)", body, re.MULTILINE))
        self.known: dict[str, Sum] = {}

    def members(self, kind: str) -> list[str]:
        """For the structs here, which have no padding and hold no other struct."""
        return self.structs[kind].split(", ")

    def size(self, kind: str) -> int:
        if array := re.fullmatch(r"[\[<](\d+) x (.*)[\]>]", kind):
            return int(array[1]) * self.size(array[2])
        if kind in self.structs:
            return sum(map(self.size, self.members(kind)))
        return 8 if kind.startswith("ptr") else int(kind[1:]) // 8

    def element(self, kind: str, base: str, indices: list[str]) -> Sum:
        address = add(self.value(base), self.value(indices[0]), self.size(kind))
        for index in indices[1:]:
            if kind in self.structs:
                members = self.members(kind)
                address = add(address, {"": sum(map(self.size, members[: int(index)]))})
                kind = members[int(index)]
            else:
                kind = kind.split(" x ", 1)[1][:-1]
                address = add(address, self.value(index), self.size(kind))
        return address

    def origins(self, name: str, seen: set[str]) -> list[str]:
        """The values that reach it unchanged, through any phis."""
        if name in seen:
            return []
        seen.add(name)
        text = self.definitions.get(name, "")
        pinned = re.match(PINNED, text)
        if not pinned and not text.startswith("phi "):
            return [name]
        inputs = [pinned[1]] if pinned else re.findall(rf"\[ {VALUE},", text)
        return [origin for each in inputs for origin in self.origins(each, seen)]

    def merge(self, name: str) -> Sum | None:
        values = [self.value(origin) for origin in self.origins(name, set())]
        if len(values) == 2 and all(set(each) <= {""} for each in values):
            return values[self.turn]
        # The others stand for no place in a queue, and for no buffer.
        for absent in ({"": 0}, SPARE_PAYLOAD):
            values = [each for each in values if each != absent] or values
        return values[0] if len(values) == 1 else None

    def evaluate(self, text: str) -> Sum | None:
        if root := re.search(rf"@llvm\.amdgcn\.({ROOT})(arg)?\.ptr", text):
            return {root[1]: 1}
        if "@hcprintf.state" in text:
            return SPARE_PAYLOAD
        if match := re.match(rf"extractelement <2 x i64> {VALUE}, i\d+ 0", text):
            return self.value(match[1])
        if match := re.match(rf"insertelement <2 x i32> (\S+), i32 {VALUE}, i\d+ ([01])", text):
            rest = self.value(match[1]) if match[1].startswith("%") else {}
            return add(rest, self.value(match[2]), 1 << 32 * int(match[3]))
        for pattern in UNCHANGED:
            if match := re.match(pattern, text):
                return self.value(match[1])
        if match := re.match(rf"load (?:i64|<2 x i64>|ptr[^,]*), {POINTER}", text):
            return {f"[{show(self.value(match[1]))}]": 1}
        if match := re.match(rf"getelementptr {FLAGS}(.*), {POINTER}(.*)", text):
            return self.element(match[1], match[2], re.findall(rf"i\d+ {VALUE}", match[3]))
        if match := re.match(rf"(?:add|or(?= disjoint)) {FLAGS}\w+ {VALUE}, {VALUE}", text):
            return add(self.value(match[1]), self.value(match[2]))
        if match := re.match(rf"(mul|shl) {FLAGS}\w+ {VALUE}, (\d+)", text):
            factor = int(match[3]) if match[1] == "mul" else 1 << int(match[3])
            return add({}, self.value(match[2]), factor)
        return None

    def value(self, name: str) -> Sum:
        if not name.startswith("%"):
            return {"": int(name)}
        if name not in self.known:
            self.known[name] = {name: 1}  # For a loop that leads back to it.
            text = self.definitions.get(name, "")
            found = self.merge(name) if text.startswith("phi ") else self.evaluate(text)
            self.known[name] = found or {name: 1}
        return self.known[name]

    def describe(self, line: str) -> str | None:
        access = re.search(ACCESS, line)
        pointers = list(re.finditer(POINTER, line))
        if not access or not pointers:
            return None
        rest = re.sub(rf"{POINTER}(, )?", "", line[access.end() :])
        rest = re.sub(r"<2 x i64> ?(<[^>]*>)?", "pair ", rest)
        kind, _, operand = rest.split(",")[0].replace("ptr addrspace", "i64 ").partition(" ")
        text = f"{access[1]} {kind} {show(self.value(pointers[-1][1]))}"
        given = re.match(VALUE, operand)
        if given and set(self.value(given[0])) == {""} and access[1] != "cmpxchg":
            text += f" = {show(self.value(given[0]))}"
        order = re.search(rf"{ORDERING}, align", line)
        if order and order[2]:
            text += f" {order[1] or 'system'}{order[2]}"
        return text if re.search(ROOT, text) or (order and order[2]) else None


def main() -> None:
    module = sys.stdin.read()
    structs = dict(re.findall(r"^(%[\w.]+) = type \{ (.*) \}", module, re.MULTILINE))
    lines: set[str | None] = set()
    for body in re.findall(r"^define.*?^}", module, re.MULTILINE | re.DOTALL):
        joined = re.sub(FENCED, r"\1 release", body)
        for turn in (0, 1):
            lines.update(map(Function(body, structs, turn).describe, joined.splitlines()))
    print("\n".join(sorted(filter(None, lines))))


if __name__ == "__main__":
    main()
