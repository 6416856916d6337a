#!/bin/bash
# Every build must give the expected digests, wherever and however it is run, and the same archive.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD

# Turkish, since its dotless i and its decimal comma trip whatever consults the locale.
mkdir -p build/locales
localedef -i tr_TR -f UTF-8 build/locales/tr_TR.UTF-8
elsewhere() (
    cd / && umask 077
    LOCPATH=$project/build/locales LC_ALL=tr_TR.UTF-8 TZ=Pacific/Kiritimati "$@"
)
[ "$(elsewhere locale decimal_point)" = , ]

# check COMPILER FLAGS THREADS LAUNCHER
check() {
    local folder=build/compilers/$1${2// /}
    make setup "$folder/dungeonpack" BUILD="$folder" CC="$1" CFLAGS="$2"
    printf '%s %s, -j %s, %s: ' "$@"
    JOBS=$3 "$4" "$project/tests/expected/check.sh" "$project/$folder/dungeonpack"
    for ending in tar.gz zip; do
        "$4" "$project/$folder/dungeonpack" bake "$project/tests/data/everything.manifest" -j "$3" \
            -o "$project/$folder/pack.$ending" >/dev/null
        cmp "${first:=$folder}/pack.$ending" "$folder/pack.$ending"
    done
}

here() {
    "$@"
}

check gcc "-O3 -fsigned-char" 1 here
check clang "-O2 -funsigned-char" 8 elsewhere
check gcc "-O0 -funsigned-char" 8 here
check clang "-O0 -fsigned-char" 1 elsewhere
