#!/usr/bin/env bash
# usage: [BUILD_DIR=DIR] tools/lint.sh [FILE|FOLDER...]
#
# Runs clang-format, clang-tidy, ruff, mypy and shellcheck on the named paths, which are relative
# to the root of the checkout, or on everything. `clang-format-22 -i FILE` repairs a file's layout.
export LLVM_VERSION=22 # That of the linters.
source "$(dirname "$0")/common.sh"
offer_help "$@"

tools/install-deps.sh build lint
# clang-tidy needs the compile commands and the generated headers.
build_project --log-level=WARNING
linters=$HCPRINTF_DOWNLOADS/linters/bin

# Files that the build does not compile for the host get their flags from their folder, or here.
tidy() {
  local file=$1 flags=(-Iinclude -Ilib -Itools -Itest/Inputs -isystem "$llvm_include")
  if grep -qF "\"file\": \"$PWD/$file\"" "$build/compile_commands.json"; then
    clang-tidy-22 --quiet -p "$build" "$file"
  elif [[ $file == lib/device/* ]]; then
    clang-tidy-22 --quiet -p lib/device "$file"
  elif grep -q -e __builtin_amdgcn -e '^KERNEL ' "$file"; then
    clang-tidy-22 --quiet "$file" -- "${flags[@]}" --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib \
      -ffreestanding
  else
    clang-tidy-22 --quiet "$file" -- "${flags[@]}" -D_GNU_SOURCE
  fi
}
llvm_include=$(llvm_config --includedir)
export -f tidy
export build llvm_include

# Runs a command on the files whose paths match a pattern.
check() {
  local pattern=$1 file matching=()
  shift
  for file in "${files[@]}"; do
    [[ -f $file && $file =~ $pattern ]] && matching+=("$file")
  done
  ((${#matching[@]} == 0)) || "$@" "${matching[@]}" || failed+=("$1")
}

clang_tidy() {
  printf '%s\0' "$@" | xargs -0 -n1 -P"$(nproc)" bash -c 'tidy "$@"' - 2>&1 |
    sed -E '/^[0-9]+ warnings? generated/d'
}

# One at a time, since scripts in different folders may share a name. lit's files are not modules.
mypy_strict() {
  local file status=0
  for file; do
    [[ $file == */lit.cfg.py ]] || "$linters/mypy" --strict --no-error-summary "$file" || status=1
  done
  return $status
}

mapfile -d '' files < <(git ls-files -z --cached --others --exclude-standard -- "$@")
((${#files[@]})) || fail "no files to check" 2
failed=()
check '\.(c|cpp|h|hip|cl)$' clang-format-22 --dry-run --Werror
check '\.(c|cpp)$' clang_tidy
check '\.py$' "$linters/ruff" check --quiet
check '\.py$' mypy_strict
check '\.sh$|^\.ci/run$' shellcheck --external-sources --source-path=SCRIPTDIR --source-path=tools
((${#failed[@]} == 0)) || fail "failed: ${failed[*]##*/}"
echo "No findings."
