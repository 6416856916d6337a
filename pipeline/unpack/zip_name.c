#include "unpack/zip_name.h"

// A header is a fixed part, the name, and extra fields. Each field is a tag, a length and data.
enum { FIXED_BYTES = 30, NAME_LENGTH_AT = 26, FIELDS_LENGTH_AT = 28, FIELD_HEAD_BYTES = 4 };
// In this field, which Windows tools add to a name in a code page, UTF-8 follows a version and a
// checksum.
enum { UNICODE_PATH_TAG = 0x7075, UNICODE_PATH_AT = 5 };

static size_t two_bytes_at(Slice bytes, size_t offset)
{
    const unsigned char *low = (const unsigned char *)bytes.bytes + offset;
    return low[0] | (size_t)low[1] << 8;
}

static bool is_whole_header(Slice bytes)
{
    return bytes.length >= FIXED_BYTES && memcmp(bytes.bytes, "PK\3\4", 4) == 0 &&
           bytes.length == FIXED_BYTES + two_bytes_at(bytes, NAME_LENGTH_AT) +
                               two_bytes_at(bytes, FIELDS_LENGTH_AT);
}

static Slice name_in(Slice header)
{
    Slice name = {header.bytes + FIXED_BYTES, two_bytes_at(header, NAME_LENGTH_AT)};
    Slice fields = slice_from(header, FIXED_BYTES + name.length);
    while (fields.length >= FIELD_HEAD_BYTES) {
        Slice data = {fields.bytes + FIELD_HEAD_BYTES, two_bytes_at(fields, 2)};
        if (FIELD_HEAD_BYTES + data.length > fields.length) {
            break;
        }
        if (two_bytes_at(fields, 0) == UNICODE_PATH_TAG && data.length > UNICODE_PATH_AT) {
            return slice_from(data, UNICODE_PATH_AT);
        }
        fields = slice_from(fields, FIELD_HEAD_BYTES + data.length);
    }
    return name;
}

const char *zip_member_name(Arena *arena, Slice bytes)
{
    for (size_t start = bytes.length; start--;) {
        if (is_whole_header(slice_from(bytes, start))) {
            return text_copy(arena, name_in(slice_from(bytes, start)));
        }
    }
    return NULL;
}
