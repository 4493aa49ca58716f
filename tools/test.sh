#!/usr/bin/env bash
# usage: [LLVM_VERSION=N] [BUILD_DIR=DIR] tools/test.sh [-DCMAKE_OPTION...] [LIT_OPTION...]
#
# Installs what is missing, builds, and runs every test. For example, --filter=cli/ runs one folder.
source "$(dirname "$0")/common.sh"
offer_help "$@"

cmake_options=()
while [[ ${1:-} == -D* ]]; do
  cmake_options+=("$1")
  shift
done

tools/install-deps.sh build test
build_project "${cmake_options[@]}"
"$build/bin/lit" -sv "$@" "$build/test"
