# What the scripts here share. Source it; it moves to the root of the checkout.
# shellcheck shell=bash
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

llvm=${LLVM_VERSION:-22}
# test/lit.cfg.py looks in the same place.
export HCPRINTF_DOWNLOADS=${HCPRINTF_DOWNLOADS:-${XDG_CACHE_HOME:-$HOME/.cache}/hcprintf}

fail() {
  printf '%s: %s\n' "${0##*/}" "$1" >&2
  exit "${2:-1}"
}

# Prints the comment at the top of the script if the first argument asks for it.
offer_help() {
  case ${1:-} in -h | --help)
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$script"
    exit
    ;;
  esac
}

case $llvm in
22) build=${BUILD_DIR:-build} ;;
19) build=${BUILD_DIR:-build19} ;;
*) fail "LLVM_VERSION is '$llvm', but must be 19 or 22" 2 ;;
esac

# Runs the chosen LLVM's llvm-config, or fails quietly.
llvm_config() {
  local program
  for program in "llvm-config-$llvm" llvm-config; do
    if [[ $("$program" --version 2>/dev/null) == "$llvm".* ]]; then
      "$program" "$@"
      return
    fi
  done
  return 1
}

# Configures $build with the given CMake arguments, and builds it.
build_project() {
  local generator=(-G Ninja)
  [[ -e $build/CMakeCache.txt ]] && generator=()
  cmake -S . -B "$build" "${generator[@]}" -DLLVM_DIR="$(llvm_config --cmakedir)" "$@"
  cmake --build "$build"
}
