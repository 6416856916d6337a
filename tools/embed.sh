#!/bin/sh
# Prints the C source that builds the files named into the program (see input/embedded.h).
set -eu
export LC_ALL=C

echo '#include "input/embedded.h"'
echo 'const File EMBEDDED_FILES[] = {'
# Each line becomes a string literal. A question mark is escaped so that it starts no trigraph.
printf '%s\n' "$@" | sort | while read -r file; do
    echo "{\"$file\", {\"\""
    case $file in
    *.png)
        od -An -v -to1 "$file" | sed -e 's/ /\\/g' -e 's/.*/"&"/'
        echo ", $(wc -c <"$file")}},"
        ;;
    *)
        sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
        # The literal gives a last line its line end, and so does awk.
        echo ", $(awk 1 "$file" | wc -c)}},"
        ;;
    esac
done
echo '};'
echo "const size_t EMBEDDED_FILE_COUNT = $#;"
