#!/bin/sh
# The tests' Clang, but it answers --version with $SAYS, and first runs the sed script $EDIT on a
# HIP source file.
for argument; do
  case $argument in
  --version) exec echo "${SAYS:-$(clang++ --version)}" ;;
  *.hip) sed -i "${EDIT:-}" "$argument" ;;
  esac
done
exec clang++ "$@"
