#!/bin/bash
# Writes dist/dungeonpack-VERSION.tar.gz, whose bytes depend on the sources and their time alone.
set -euo pipefail
export LC_ALL=C
unset GZIP TAR_OPTIONS

name=dungeonpack-$1
time=$(dist/packaging/release_time.sh)

# Outside a clone, this leaves out what .gitignore does.
list_sources() {
    if [ -e .git ]; then
        git ls-files -z
    else
        find . \( -path ./build -o -name __pycache__ -o \
            -path './dist/*' ! -path ./dist/README.md ! -path './dist/packaging*' \) -prune -o \
            ! -type d -printf '%P\0'
    fi
}

partial=dist/.$name.$$
trap 'rm -f "$partial"' EXIT
list_sources | sort -z |
    tar --create --format=ustar --null --files-from=- --hard-dereference \
        --transform="s|^|$name/|S" --mtime="@$time" --owner=0 --group=0 --numeric-owner \
        --mode='u=rwX,go=rX' |
    gzip -9 --no-name >"$partial"
mv "$partial" "dist/$name.tar.gz"
sha256sum "dist/$name.tar.gz"
