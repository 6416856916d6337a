#!/bin/bash
# Rewrites digests_2 with what a program gives now: renew_2.sh PROGRAM
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
game=${GAME:-/usr/share/games/crossfire}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

grep '^#' "$here/digests_2" >"$scratch/renewed"
grep -v '^#' "$here/digests_2" | while read -r _ manifest flags; do
    read -ra words <<<"$flags"
    digest=$("$1" bake "$here/../../$manifest" "${words[@]/#GAME/$game}" -o "$scratch/pack.tar" |
        sed -n 's/^digest //p')
    echo "$digest $manifest${flags:+ $flags}"
done >>"$scratch/renewed"
cp "$scratch/renewed" "$here/digests_2"
