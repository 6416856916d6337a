#include "run/report/page.h"

#include "core/sha256.h"
#include "input/assets.h"

#include <nettle/base64.h>

#define FOLDER "pipeline/run/report/web/"

// They are joined into one script, in this order.
static const char *const SCRIPTS[] = {
    FOLDER "elements.js",  FOLDER "storage.js",  FOLDER "data.js",     FOLDER "address.js",
    FOLDER "drawing.js",   FOLDER "ground.js",   FOLDER "badges.js",   FOLDER "painter.js",
    FOLDER "camera.js",    FOLDER "gestures.js", FOLDER "details.js",  FOLDER "stage.js",
    FOLDER "callouts.js",  FOLDER "viewer.js",   FOLDER "solution.js", FOLDER "warnings.js",
    FOLDER "sidebar.js",   FOLDER "table.js",    FOLDER "plots.js",    FOLDER "campaign.js",
    FOLDER "graph.js",     FOLDER "overview.js", FOLDER "chain.js",    FOLDER "level.js",
    FOLDER "positions.js", FOLDER "main.js",
};

static void add_base64(Buffer *text, Slice bytes)
{
    size_t length = BASE64_ENCODE_RAW_LENGTH(bytes.length);
    base64_encode_raw(buffer_reserve(text, length), bytes.length, (const uint8_t *)bytes.bytes);
    text->length += length;
}

// The page's security policy names its own script and style by these, and allows no other.
static Slice policy_hash(Arena *arena, Slice content)
{
    Hasher hasher = hasher_start();
    uint8_t digest[SHA256_DIGEST_SIZE];
    hasher_add(&hasher, content);
    hasher_finish_raw(&hasher, digest);
    Buffer text = {.arena = arena};
    add_base64(&text, (Slice){(const char *)digest, sizeof digest});
    return buffer_slice(&text);
}

static Slice joined_scripts(Arena *arena)
{
    Buffer script = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        buffer_add(&script, embedded_file(SCRIPTS[i]));
    }
    return buffer_slice(&script);
}

// Takes off `rest` what comes before `marker`, and the marker, which must be there.
static Slice take_until(Slice *rest, const char *marker)
{
    const char *found = memmem(rest->bytes, rest->length, marker, strlen(marker));
    Slice before = {rest->bytes, (size_t)(found - rest->bytes)};
    *rest = slice_from(*rest, before.length + strlen(marker));
    return before;
}

static bool fill_in(Staging *page, Slice *rest, const char *marker, Slice content)
{
    return staging_write(page, take_until(rest, marker)) && staging_write(page, content);
}

Staging *page_start(Log *log, const char *destination)
{
    Arena *arena = log->arena;
    Slice rest = embedded_file(FOLDER "report.html");
    Slice style = embedded_file(FOLDER "report.css");
    Staging *page = stage_file(log, destination);
    bool written =
        page && fill_in(page, &rest, "@SCRIPT_HASH@", policy_hash(arena, joined_scripts(arena))) &&
        fill_in(page, &rest, "@STYLE_HASH@", policy_hash(arena, style)) &&
        fill_in(page, &rest, "@STYLE@", style) && fill_in(page, &rest, "@RECORDS@", slice_of(""));
    return written ? page : NULL;
}

void add_record(Buffer *records, const char *kind, json_t *value, Slice attachment)
{
    Buffer json = {.arena = records->arena};
    buffer_add_json(&json, value, JSON_COMPACT);
    buffer_format(records, "<script type=\"application/json\" class=\"%s\" data-attachment=\"",
                  kind);
    add_base64(records, attachment);
    buffer_add_text(records, "\">");
    // Only a '<' can end the element, and JSON has one only in a string, where it can be escaped.
    for (size_t i = 0; i < json.length; i++) {
        if (json.bytes[i] == '<') {
            buffer_add_text(records, "\\u003c");
        } else {
            buffer_add_char(records, json.bytes[i]);
        }
    }
    buffer_add_text(records, "</script>\n");
}

bool page_finish(Staging *page)
{
    Slice rest = embedded_file(FOLDER "report.html");
    take_until(&rest, "@RECORDS@");
    return fill_in(page, &rest, "@SCRIPT@", joined_scripts(page->log->arena)) &&
           staging_write(page, rest) && staging_publish(page);
}
