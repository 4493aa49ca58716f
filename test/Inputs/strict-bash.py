#!/usr/bin/env python3
"""Runs a script that lit wrote, so that any command that fails ends the test.

`set -e` alone does not do that. It is off left of `&&`, with which lit joins the RUN lines, it
ignores `! a` and a failed `a && b`, and it does not reach out of `$(a)` or `<(a)`.
"""

import re
import subprocess
import sys
from pathlib import Path

PRELUDE = """\
set -eE
shopt -s inherit_errexit
passed() { return; } 2>/dev/null
# These three exit with 2 for a missing file or a bad pattern, which is not the failure meant.
not() {
  { local -; set +x; } 2>/dev/null
  case $1 in
  grep | cmp | diff) "$@" && return 1 || [ $? = 1 ] ;;
  *) command not "$@" ;;
  esac
}
# 141 is SIGPIPE: the reader of a <(...) had seen enough.
trap '[ $? = 141 ] || echo "failed: $BASH_COMMAND" >>"$0.failures"' ERR
"""

# Either text in which a semicolon ends no command, or one that does and is not part of a condition.
TOKEN = re.compile(
    r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|\(\(.*?\)\)|;;|(?P<end>;)(?!\s*(?:then|do)\b)""", re.DOTALL
)


def strict(script: str) -> str:
    script = script.replace("; } &&\n{ ", "; }\n{ ")
    return PRELUDE + TOKEN.sub(lambda token: "; passed;" if token["end"] else token[0], script)


def main() -> int:
    script = Path(sys.argv[1])
    failures = Path(f"{script}.failures")
    failures.write_text("")
    script.write_bytes(strict(script.read_bytes().decode("latin-1")).encode("latin-1"))
    status = subprocess.run(["bash", script], check=False).returncode
    report = failures.read_bytes()
    if status == 0 and report:
        sys.stderr.buffer.write(report)
        return 1
    return status


if __name__ == "__main__":
    sys.exit(main())
