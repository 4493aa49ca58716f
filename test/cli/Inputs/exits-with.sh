#!/bin/sh
# usage: exits-with.sh CODE COMMAND...
expected=$1
shift
"$@" 2>&1
status=$?
[ $status -eq "$expected" ] && exit 0
echo "exit code $status, expected $expected" >&2
exit 1
