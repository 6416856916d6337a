#!/bin/sh
# Prints the C source that builds the files named into the program (see input/embedded.h).
set -eu
export LC_ALL=C

echo '#include "input/embedded.h"'
echo 'const File EMBEDDED_FILES[] = {'
# Each line becomes a string literal. A question mark is escaped so that it starts no trigraph.
printf '%s\n' "$@" | sort | while read -r file; do
    echo "{\"$file\", {\"\""
    sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
    # sed keeps a last line that has no line end, and the literal gives it one.
    echo ", $(sed -e '$a\' "$file" | wc -c)}},"
done
echo '};'
echo "const size_t EMBEDDED_FILE_COUNT = $#;"
