#!/bin/bash
# Prints the microseconds that random_map takes for each parameter file in DATA. It must run in a
# mount namespace of its own. A run that crashes leaves no map.
set -eu
server=$1 data=$2

mount --bind "$server/etc" /etc
export CROSSFIRE_LIBDIR=$data CROSSFIRE_LOCALDIR=$data CROSSFIRE_TMPDIR=$data
for parameters in "$data"/*.params; do
    map=/${parameters##*/}.map
    start=${EPOCHREALTIME//[.,]/}
    "$server/usr/libexec/crossfire/random_map" -g "$map" <"$parameters" >/dev/null 2>&1 || true
    echo $((${EPOCHREALTIME//[.,]/} - start))
done
