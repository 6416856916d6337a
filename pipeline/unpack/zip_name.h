// The name of a zip's member, byte for byte as the zip stores it.
//
// libarchive cannot give a name that is marked as UTF-8. In the C locale it fails on it, and in a
// UTF-8 locale it joins each letter with its accents, so that a name which keeps them apart, as
// macOS does, would not be the one in SHA256SUMS.
#pragma once

#include "core/text.h"

// Room for the longest path that a pack may have, twice, and for the rest of a header.
enum { LONGEST_ZIP_HEADER = 12 << 10 };

// `bytes` end where the member's header does. NULL if they do not hold all of that header.
const char *zip_member_name(Arena *arena, Slice bytes);
