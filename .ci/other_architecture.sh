#!/bin/bash
# Builds for another of Debian's architectures, and checks the expected digests under qemu-user.
# Not a step of .ci/run, for the size of its download. s390x is big-endian, with an unsigned char.
set -euo pipefail
cd "$(dirname "$0")/.."

architecture=${1:-s390x}
tools/setup.sh dpkg-dev qemu-user
triplet=$(dpkg-architecture -a "$architecture" -q DEB_HOST_GNU_TYPE 2>/dev/null)
tools/setup.sh "gcc-$triplet"
folder=$PWD/build/$architecture
root=$folder/root

# The libraries are unpacked under build/, with an apt state of their own, and nothing is installed.
if [ ! -d "$root" ]; then
    mkdir -p "$folder"/apt/{lists,archives}/partial
    : >"$folder/apt/status"
    apt=(apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture"
        -o Dir::State="$folder/apt" -o Dir::State::status="$folder/apt/status"
        -o Dir::Cache="$folder/apt" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends libc6-dev libarchive-dev \
        zlib1g-dev nettle-dev libjansson-dev libpng-dev libexpat1-dev libzstd-dev
    for package in "$folder"/apt/archives/*.deb; do
        dpkg-deb -x "$package" "$root"
    done
    # Absolute links would lead out of the folder.
    find "$root" -type l -lname '/*' | while read -r link; do
        ln -sfn "$root$(readlink "$link")" "$link"
    done
fi

libraries=$root/usr/lib/$triplet
PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig \
    make -s "$folder/dungeonpack" BUILD="$folder" CC="$triplet-gcc --sysroot=$root" CFLAGS=-O2 \
    CPPFLAGS="-isystem $root/usr/include -isystem $root/usr/include/$triplet" \
    LDFLAGS="-L$libraries -Wl,-rpath-link=$libraries:$root/lib/$triplet"
tests/expected/check.sh "qemu-${triplet%%-*}" -L "$root" "$folder/dungeonpack"
