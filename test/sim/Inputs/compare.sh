#!/usr/bin/env bash
# usage: compare.sh [--quick] SOURCE PREFIX LEVELS [DEVICE FLAG]...
#
# Builds a file of cases (see cases.h) for the host and for each target, runs it on the simulator,
# and has the host's build check each result. The targets are built at each optimisation level of
# LEVELS. Those in ALSO are built at the last one, if the compiler knows them.
# With --quick there are fewer targets, and they take the levels in turn.
#
# DEVICE_CLANG and TARGETS override the defaults.
# With DEVICE_LIBS, a folder, the kernels may call AMD's math library.
set -euo pipefail
quick=
if [[ $1 == --quick ]]; then quick=$1 && shift; fi
source=$1 prefix=$2 levels=$3
shift 3
common=(-ffp-contract=off -fwrapv -fno-math-errno "$source")
clang "${common[@]}" -fexcess-precision=16 -lm -o "$prefix.host"
bytes=$("$prefix.host")
libraries=(ocml oclc_{daz_opt,finite_only,unsafe_math}_off oclc_correctly_rounded_sqrt_on)

device_clang=${DEVICE_CLANG:-clang}
flags=(-ffreestanding -fconvergent-functions -fvisibility=hidden "$@")

compare() {
  local target=$1 level=$2
  local cpu=${target%-wave64} object=$prefix.$target-O$level.hsaco
  local machine=(--target=amdgcn-amd-amdhsa "-mcpu=$cpu" -nogpulib)
  [[ $target != *-wave64 ]] || machine+=(-mwavefrontsize64)
  [[ $cpu != *-generic ]] || machine+=(-mcode-object-version=6)
  for library in ${DEVICE_LIBS:+"${libraries[@]}" "oclc_isa_version_${cpu#gfx}"}; do
    machine+=(-Xclang -mlink-builtin-bitcode -Xclang "$DEVICE_LIBS/$library.bc")
  done
  "$device_clang" "${common[@]}" "${flags[@]}" "${machine[@]}" "-O$level" -o "$object"
  for launch in "divergent --grid 3 --block 100" "uniform --grid 300"; do
    echo "$object $launch"
    # shellcheck disable=SC2086 # A launch is several arguments.
    hcprintf run "$object" --kernel $launch --arg "buf:$bytes" --dump 0:u64 |
      "$prefix.host" "${launch%% *}"
  done
}

usual="gfx90a gfx1100 gfx1201"
[[ $quick ]] || usual+=" gfx942 gfx1100-wave64"
read -ra targets <<<"${TARGETS:-$usual}"
read -ra turns <<<"$levels"
for i in "${!targets[@]}"; do
  [[ ! $quick ]] || levels=${turns[(i + 1) % ${#turns[@]}]}
  for level in $levels; do
    compare "${targets[i]}" "$level"
  done
done

known=$("$device_clang" --target=amdgcn-amd-amdhsa -nogpulib -print-supported-cpus 2>&1)
for target in ${ALSO:-}; do
  [[ $known != *$target* ]] || compare "$target" "${turns[-1]}"
done
