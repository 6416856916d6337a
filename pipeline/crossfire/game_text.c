#include "crossfire/game_text.h"

#include "crossfire/object.h"
#include "manifest/typed_text.h"

GameText game_text_open(const char *file, Slice content)
{
    return (GameText){without_byte_order_mark(content), in_file(file), false};
}

static bool read_block(Log *log, GameText *text, const char *closer, GameLine *line)
{
    Source start = text->source;
    line->value = (Slice){text->rest.bytes, 0};
    for (Slice raw; slice_line(&text->rest, &raw);) {
        text->source.line++;
        if (raw.length && !is_blank(raw.bytes[0]) && is_game_word(slice_trim(raw), closer)) {
            line->value.length = (size_t)(raw.bytes - line->value.bytes);
            return true;
        }
    }
    text->failed = true;
    return log_error(log, start, "'%.*s' has no '%s'", QUOTED(line->key), closer);
}

bool game_text_next(Log *log, GameText *text, GameLine *line)
{
    for (Slice raw; slice_line(&text->rest, &raw);) {
        text->source.line++;
        Slice words = slice_trim(raw);
        if (!words.length || words.bytes[0] == '#') {
            continue;
        }
        line->key = (Slice){words.bytes, 0};
        while (line->key.length < words.length && !is_blank(words.bytes[line->key.length])) {
            line->key.length++;
        }
        line->value = slice_trim(slice_from(words, line->key.length));
        const char *closer = line->value.length ? NULL : field_closer(line->key);
        if (closer && !read_block(log, text, closer, line)) {
            return false;
        }
        line->whole = (Slice){raw.bytes, (size_t)(text->rest.bytes - raw.bytes)};
        return true;
    }
    return false;
}
