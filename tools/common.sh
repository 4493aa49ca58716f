# What the scripts here share. Source it; it moves to the root of the checkout.
# shellcheck shell=bash
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# test/lit.cfg.py looks in the same place.
export HCPRINTF_DOWNLOADS=${HCPRINTF_DOWNLOADS:-${XDG_CACHE_HOME:-$HOME/.cache}/hcprintf}
# What install-deps.sh takes from conda-forge where apt does not supply it.
for folder in build-tools test-tools lint-tools lit; do PATH+=:$HCPRINTF_DOWNLOADS/$folder/bin; done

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

# The LLVMs to try, best first: the one asked for, or those that are tested.
read -ra versions <<<"${LLVM_VERSION:-22 21 20 19 18}"
[[ ${LLVM_VERSION:-22} =~ ^(1[89]|[2-9][0-9])$ ]] ||
  fail "LLVM_VERSION is '$LLVM_VERSION', but must be a major version, 18 or later" 2
build=build${LLVM_VERSION:-}
build=${BUILD_DIR:-${build%22}}

# Runs llvm-config of the best LLVM that is installed, or fails quietly.
llvm_config() {
  local version program
  for version in "${versions[@]}"; do
    for program in "llvm-config-$version" llvm-config \
      "$HCPRINTF_DOWNLOADS/llvm-$version/bin/llvm-config"; do
      if [[ $("$program" --version 2>/dev/null) == "$version".* ]]; then
        "$program" "$@"
        return
      fi
    done
  done
  return 1
}

# Configures $build with the given CMake arguments, and builds it.
build_project() {
  local generator=(-G Ninja)
  [[ -e $build/CMakeCache.txt ]] && generator=()
  CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$HCPRINTF_DOWNLOADS/build-tools \
    cmake -S . -B "$build" "${generator[@]}" -DLLVM_DIR="$(llvm_config --cmakedir)" "$@"
  cmake --build "$build"
}
