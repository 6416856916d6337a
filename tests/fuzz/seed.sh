#!/bin/sh
# seed.sh PROGRAM FOLDER: makes each fuzz target's first inputs, in FOLDER/TARGET/.
set -eu
export LC_ALL=C
program=$1
seeds=$2
work=$seeds/work

rm -rf "$seeds"
for target in manifest style map catalog images archive pack tiled kit flow work; do
    mkdir -p "$seeds/$target"
done

# headed HEADING FILE TARGET: a seed that is a line, and then the file.
headed() {
    { echo "$1" && cat "$2"; } >"$seeds/$3/$1-$(basename "$2")"
}

# bake OUT SIDE KEYS...
bake() {
    out=$1
    side=$2
    shift 2
    printf '%s\n' 'pack p' "xsize $side" "ysize $side" "$@" | "$program" bake - -o "$out" >/dev/null
}

cp manifests/*.manifest manifests/*.params tests/data/*.manifest "$seeds/manifest"
for layout in stages/layout/*.c; do
    printf 'layoutstyle %s\nxsize 25\nysize 21..23\ndungeon_depth 2\n' \
        "$(basename "$layout" .c | tr -d _)" >"$seeds/manifest/$(basename "$layout" .c)"
done
cp tests/fuzz/seeds/catalog "$seeds/catalog"

for folder in styles/generator1/*/; do
    for style in $(find "$folder" -name '*.style' | sort | head -n 3); do
        headed "$(basename "$folder")" "$style" style
    done
done

for flow in styles/generator2/flows/*.flow; do
    headed "$(basename "$flow" .flow)" "$flow" flow
done

bake "$work/plain/" 10
for use in decor walls monsters room origin final; do
    headed $use styles/generator1/specialmaps/camp map
    headed $use styles/generator1/specialmaps/shop map
done
headed room styles/generator1/specialmaps/treasury map
headed edit "$work/plain/maps/p/main/level1" map

bake "$work/tiled/" 10 'format tmj'
{ printf '\flevel1.tmj\n'; cat "$work/tiled/tiled/p/main/level1.tmj"; } >"$seeds/tiled/baked"
face=a
for png in $(find "$work/tiled" -name '*.png' | sort | head -n 2); do
    echo "IMAGE $(wc -c <"$png") ./$face.111"
    cat "$png"
    face=b
done >"$seeds/images/two"

for ending in tar tar.gz tar.zst zip; do
    bake "$seeds/archive/p.$ending" 10
done

bake "$work/locks/" 10 'dungeon_depth 2' 'treasureoptions concentrated keyed doored'
bake "$work/quest/" 16 'dungeon_depth 2' 'quest seals 1' 'layoutstyle maze' 'symmetry 1'
bake "$work/sql/" 10 'format sql'
for pack in plain locks quest sql; do
    cut -c67- "$work/$pack/SHA256SUMS" | while read -r member; do
        printf '\f%s\n' "$member"
        sed 's/"digest": "[0-9a-f]*"/"digest": "DIGEST"/' "$work/$pack/$member"
    done >"$seeds/pack/$pack"
done

for first in tests/data/tiled/old.* tests/data/tiled/sheet.* tests/data/tiled/rooms/*; do
    case $first in *x) syntax=x ;; *) syntax=j ;; esac
    for file in "$first" tests/data/tiled/sheet.ts$syntax tests/data/tiled/goblin.t$syntax; do
        printf '\f%s\n' "${file#tests/data/tiled/}"
        cat "$file"
    done >"$seeds/tiled/$(basename "$first")"
done

kit=manifests/starter/kit
for room in ossuary gatehouse library; do
    for file in rooms/$room.tmx crypt.tsx fixtures.tsx decor.tsx; do
        printf '\f%s\n' "$file"
        cat "$kit/$file"
    done >"$seeds/kit/$room"
done
for file in crypt.tsx fixtures.tsx monsters.tsx items.tsx monsterstyles/crypt.style; do
    printf '\f%s\n' "$file"
    cat "$kit/$file"
done >"$seeds/kit/stocked"

# The words of the formats, which a fuzzer is slow to find for itself.
{
    "$program" keys --json | sed -n 's/.*"key": "\([a-z_0-9]*\)".*/\1/p'
    find styles -type f -exec cat {} + | grep -o '[a-z_]*=' | tr -d =
    printf '%s\n' arch end msg endmsg More Object slaying connected '[chain a]' '[level 1..2]' ..
} | sort -u | sed '/^$/d; s/.*/"&"/' >"$seeds/words"
rm -r "$work"
