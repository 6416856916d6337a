#!/bin/bash
# Checks that a program still gives each generator's output: check.sh [EMULATOR...] PROGRAM
# JOBS sets its threads, and GAME names the game's data. It runs in any working folder.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
project=$here/../..
program=("$@")
game=${GAME:-/usr/share/games/crossfire}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
checked=0 failed=0

# Warnings are shown only if the command fails.
run() {
    "${program[@]}" "$@" 2>"$scratch/messages" || { cat "$scratch/messages" >&2 && false; }
}

digest_of() {
    run bake "$@" -o "$scratch/pack.tar" -j "${JOBS:-2}" | sed -n 's/^digest //p'
}

# compare NAME EXPECTED FOUND
compare() {
    checked=$((checked + 1))
    diff -u --label "$1" --label "what it gives now" <(echo "$2") <(echo "$3") ||
        failed=$((failed + 1))
}

has_the_expected_game() {
    (cd "$game" && sha256sum --check --status "$here/game.sha256") 2>/dev/null && return
    echo "Skipped $1: $game does not hold Crossfire 1.75.0 as Debian 12 has it."
    [ "${CI:-}" != true ] || failed=$((failed + 1))
    false
}

# Each is a manifest, with its digest and its drawing in comments that start with "#|".
for manifest in "$here"/levels{,_2}/*.manifest; do
    compare "$manifest" "$(sed -n 's/^#| \{0,1\}//p' "$manifest")" \
        "$(echo "digest $(digest_of "$manifest")" && run show "$manifest" | sed 's/ *$//')"
done

while read -r digest manifest flags; do
    [[ $digest != "#"* ]] || continue
    [[ $flags != *GAME* ]] || has_the_expected_game "$manifest" || continue
    read -ra words <<<"$flags"
    words=("${words[@]/#GAME/$game}")
    file=$project/$manifest
    if [ "$manifest" = import ]; then
        file=$scratch/world.manifest
        cp "$here/imported.manifest" "$file"
        run import --game "$game" --update "$file" >/dev/null
    fi
    compare "$manifest $flags" "$digest" "$(digest_of "$file" "${words[@]}")"
done < <(cat "$here/digests" "$here/digests_2")

echo "$((checked - failed)) of $checked packs have their expected digests."
[ "$failed" = 0 ]
