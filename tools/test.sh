#!/usr/bin/env bash
# usage: [LLVM_VERSION=N] [BUILD_DIR=DIR] tools/test.sh [--full] [-DCMAKE_OPTION...] [LIT_OPTION...]
#
# Installs what is missing, builds, and runs every test. For example, --filter=cli/ runs one folder.
# The tests take targets, optimisation levels and hosts in turn. With --full each takes them all.
source "$(dirname "$0")/common.sh"
offer_help "$@"

cmake_options=()
lit_options=()
purposes=(build test)
for word; do
  case $word in
  --full) lit_options+=(--param full=1) purposes+=(full) ;;
  -D*) cmake_options+=("$word") ;;
  *) lit_options+=("$word") ;;
  esac
done

tools/install-deps.sh "${purposes[@]}"
build_project "${cmake_options[@]}"
"$build/bin/lit" -sv "${lit_options[@]}" "$build/test"
