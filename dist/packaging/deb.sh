#!/bin/bash
# deb.sh VERSION FOLDER builds in FOLDER with Debian's flags, and writes the package into dist/.
set -euo pipefail
umask 022

if ! command -v dpkg-buildflags >/dev/null; then
    echo "A Debian package needs dpkg-dev, which 'make setup-deb' installs." >&2
    exit 1
fi
version=$1
folder=$2
architecture=$(dpkg-architecture --query DEB_HOST_ARCH)
# The format demands a name and an address. This one can never be delivered to.
maintainer="${DEBFULLNAME:-dungeonpack} <${DEBEMAIL:-nobody@dungeonpack.invalid}>"
SOURCE_DATE_EPOCH=$(dist/packaging/release_time.sh)
export SOURCE_DATE_EPOCH DEB_BUILD_MAINT_OPTIONS=hardening=+all

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
# dpkg-shlibdeps expects this layout.
root=$staging/debian/dungeonpack
documents=$root/usr/share/doc/dungeonpack

install_files() {
    local library_folder
    library_folder=/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
    # At Debian's usual -O2, gcc does not vectorise the loops over squares.
    export DEB_CFLAGS_MAINT_APPEND=-O3
    "${MAKE:-make}" --no-print-directory install BUILD="$folder" DESTDIR="$root" PREFIX=/usr \
        LIBDIR="$library_folder" ZSH_COMPLETION_DIR=/usr/share/zsh/vendor-completions \
        CFLAGS="$(dpkg-buildflags --get CFLAGS)" CPPFLAGS="$(dpkg-buildflags --get CPPFLAGS)" \
        LDFLAGS="$(dpkg-buildflags --get LDFLAGS)"
    strip --remove-section=.comment --remove-section=.note "$root/usr/bin/dungeonpack"
    strip --strip-debug --remove-section=.comment --enable-deterministic-archives \
        "$root$library_folder/libdungeonpack.a"
    gzip -9 --no-name "$root"/usr/share/man/man*/*
}

install_documents() {
    mkdir -p "$documents"
    # The manual runs the examples and links to the styles. What npm fetched for one is not ours.
    tar -c --exclude=node_modules README.md docs examples manifests styles | tar -xC "$documents"
    cp dist/packaging/copyright "$documents"
    chmod -R u=rwX,go=rX "$documents"
    gzip -9 --no-name >"$documents/changelog.gz" <<END
dungeonpack ($version) unstable; urgency=medium

  * Release $version.

 -- $maintainer  $(date --utc --rfc-email --date="@$SOURCE_DATE_EPOCH")
END
}

write_control_files() {
    { echo "Maintainer: $maintainer" && cat dist/packaging/control; } >"$staging/debian/control"
    gzip -dc "$documents/changelog.gz" >"$staging/debian/changelog"
    mkdir "$root/DEBIAN"
    (
        cd "$staging"
        dpkg-shlibdeps "$root/usr/bin/dungeonpack"
        dpkg-gencontrol -P"$root"
        cd "$root"
        find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums
    )
}

rm -rf "$folder" # what is there may have been built with other flags
install_files
install_documents
write_control_files
package=dungeonpack_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$staging/$package" >/dev/null
mv "$staging/$package" dist/
sha256sum "dist/$package"
