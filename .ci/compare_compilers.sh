#!/bin/bash
# Every example, and a manifest that reaches further, must bake to the same bytes whatever the
# compiler, its optimisation and the sign of char.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."

game=${GAME:-/usr/share/games/crossfire}
builds=("gcc -O2 -fsigned-char" "clang -O2 -funsigned-char"
    "gcc -O0 -funsigned-char" "clang -O0 -fsigned-char")
manifests=(manifests/*.manifest manifests/*.params tests/data/everything.manifest)

reference=
for build in "${builds[@]}"; do
    folder=build/compilers/${build// /}
    make setup all BUILD="$folder" CC="${build%% *}" CFLAGS="${build#* }"
    rm -rf "$folder/packs"
    for manifest in "${manifests[@]}"; do
        pack=$folder/packs/$(basename "$manifest")
        if ! grep -qi '^game required' "$manifest"; then
            "$folder/dungeonpack" bake "$manifest" -o "$pack.tar.gz" >/dev/null
        fi
        # An example may name built-in styles that the game lacks.
        if grep -qi '^game required' "$manifest" || [[ $manifest == tests/* ]]; then
            "$folder/dungeonpack" bake "$manifest" -o "$pack.game.tar.gz" --game "$game" \
                >/dev/null 2>"$folder/messages" || { cat "$folder/messages"; exit 1; }
        fi
    done
    diff -r "${reference:=$folder/packs}" "$folder/packs"
done
echo "${#builds[@]} builds bake the same bytes from each of ${#manifests[@]} manifests."
