#!/bin/sh
# run.sh FUZZER CORPUS FLAG...: runs a fuzzer from the seeds beside it, and says how it went.
set -eu
fuzzer=$1
corpus=$2
shift 2
name=${fuzzer##*/fuzz_}
seeds=$(dirname "$fuzzer")/seeds

# An input that is tried again without this gets the whole report.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=32
mkdir -p "$corpus"
if "$fuzzer" "$corpus" "$seeds/$name" -dict="$seeds/words" -timeout=120 -rss_limit_mb=4096 \
    -artifact_prefix="$fuzzer-" "$@" >"$corpus.log" 2>&1; then
    sed -n "s/^Done /fuzz $name: no fault in /p" "$corpus.log"
else
    grep -v -e '^#[0-9]' -e '^"' "$corpus.log" | tail -n 80
    echo "fuzz $name: failed. To see it again, give $fuzzer the input that is named above." >&2
    exit 1
fi
