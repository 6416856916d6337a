#!/bin/sh
# Unpacks Debian's Crossfire server into the folder named, for the real-game tests.
# Installing the package would start a public daemon, so it is only downloaded.
set -eu

folder=$1
[ ! -x "$folder/usr/sbin/crossfire-server" ] || exit 0
download=$(mktemp -d)
trap 'rm -rf "$download"' EXIT
chmod 777 "$download" # apt downloads as a user of its own
fetch() {
    (cd "$download" && apt-get download -qq crossfire-server)
}
if ! fetch 2>/dev/null; then
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    fetch
fi
mkdir -p "$folder"
dpkg-deb -x "$download"/crossfire-server_*.deb "$folder"
