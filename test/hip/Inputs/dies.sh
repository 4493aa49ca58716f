#!/bin/sh
# usage: dies.sh COMMAND...
#
# Succeeds if the command fails by itself. `! COMMAND` would also pass one that hangs until `timeout`
# ends it, which gives 124.
"$@"
status=$?
[ $status -ne 0 ] && [ $status -ne 124 ]
