#!/usr/bin/env python3
"""usage: until.py [--terminal] TEXT COMMAND...

Copies a command's output, from a pipe or a terminal, until TEXT has come, and then kills it.
"""

import os
import select
import subprocess
import sys

PATIENCE_SECONDS = 60


def main(arguments: list[str]) -> int:
    terminal = arguments[0] == "--terminal"
    text, *command = arguments[terminal:]
    reader, writer = os.openpty() if terminal else os.pipe()
    child = subprocess.Popen(command, stdout=writer, stderr=writer)
    os.close(writer)
    seen = b""
    try:
        while text.encode() not in seen and select.select([reader], [], [], PATIENCE_SECONDS)[0]:
            more = os.read(reader, 4096)
            if not more:
                break
            seen += more
    finally:
        child.kill()
        child.wait()
        print(seen.decode())
    return 0 if text.encode() in seen else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
