#!/usr/bin/env bash
# Prints each kernel of a code object with the offset of its hidden_hostcall_buffer, or "none".
# LLVM's reader does the reading, so that hcprintf's own does not vouch for it.
set -euo pipefail
llvm-readelf --notes "$1" | awk '
  /^  - /                     { buffer = "none" }
  /\.offset:/                 { offset = $NF }
  /hidden_hostcall_buffer/    { buffer = offset }
  /^    \.name:/              { print $NF ": " buffer }'
