#!/bin/bash
# man_page.sh PROGRAM TEMPLATE prints a man page. Its @COMMANDS@ and @KEYS@ come from the program's
# own help, so that the two cannot disagree.
set -euo pipefail
export LC_ALL=C

program=$1

# Keeps roff from reading text as requests, or from making hyphens and quotes typographic.
escape() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/`/\\(ga/g' -e 's/^ *\./\\\&./'
}

print_command() {
    "$program" "$1" --help | escape | awk '
        NR == 1 { sub(/^[^:]*: /, ""); summary = toupper(substr($0, 1, 1)) substr($0, 2) "."; next }
        /^$/ || /^Flags:/ { next }
        sub(/^Usage: dungeonpack /, "") { print ".SS \"" $0 "\"\n" summary; next }
        sub(/^Example: /, "") { print ".IP\n.EX\n" $0 "\n.EE"; next }
        /^  \\-/ {
            match($0, /^  (\\-., )?[^ ]+( [A-Z][^ ]*)?/)
            flag = substr($0, 3, RLENGTH - 2)
            help = substr($0, RLENGTH + 1)
            sub(/^ +/, "", help)
            print ".TP\n.B " flag "\n" help
            next
        }
        { print }'
}

print_commands() {
    "$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p' | while read -r command; do
        print_command "$command"
    done
}

print_keys() {
    "$program" keys | escape | sed -e '/^$/d' -e 's/^\([A-Z].*\):$/.SS \1/' \
        -e 's/^\([a-z][^ ]*\) \(.*\)/.TP\n.BR \1 " \2"/' -e 's/^ *//'
}

version=$("$program" --version)
date=$(date --utc --iso-8601 --date="@$(dist/packaging/release_time.sh)")
while IFS= read -r line; do
    case $line in
    @COMMANDS@) print_commands ;;
    @KEYS@) print_keys ;;
    .TH*) echo "$line $date \"$version\"" ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$2"
