#!/bin/sh
# Prints the time, in seconds, that stamps every file of a release: SOURCE_DATE_EPOCH, else that of
# the last commit, else that of the tarball which this tree was unpacked from.
set -eu

if [ -n "${SOURCE_DATE_EPOCH:-}" ]; then
    echo "$SOURCE_DATE_EPOCH"
elif [ ! -e .git ] || ! git log -1 --no-show-signature --format=%ct 2>/dev/null; then
    stat -c %Y Makefile
fi
