#include "manifest/revision.h"

#include "core/numbers.h"
#include "manifest/typed_text.h"

Revision revision_start(Arena *arena, Slice content)
{
    Revision revision = {.arena = arena, .appended = {.arena = arena}};
    while (content.length) {
        Slice text = {content.bytes, 0};
        while (text.length < content.length && !strchr("\r\n", text.bytes[text.length])) {
            text.length++;
        }
        Slice end = slice_from(content, text.length);
        bool is_pair = end.length > 1 && memcmp(end.bytes, "\r\n", 2) == 0;
        end.length = is_pair ? 2 : end.length > 0;
        PUSH(arena, revision.lines, (RevisedLine){.text = text, .end = end});
        content = slice_from(content, text.length + end.length);
    }
    return revision;
}

static void add_lines(Buffer *text, Slice lines, Slice end)
{
    for (Slice line; slice_line(&lines, &line);) {
        buffer_add(text, line);
        buffer_add(text, end);
    }
}

Slice revision_text(const Revision *revision)
{
    Slice end = revision->lines.items[0].end.length ? revision->lines.items[0].end : slice_of("\n");
    Slice appended = buffer_slice(&revision->appended);
    Buffer text = {.arena = revision->arena};
    for (size_t i = 0; i < revision->lines.count; i++) {
        const RevisedLine *line = &revision->lines.items[i];
        add_lines(&text, slice_of(line->before ? line->before : ""), end);
        if (!line->is_deleted) {
            buffer_add(&text, line->text);
            buffer_add(&text, !line->end.length && appended.length ? end : line->end);
        }
    }
    add_lines(&text, appended, end);
    return buffer_slice(&text);
}

// With the blanks before it. One within quotes is part of the value.
static Slice comment_of(Slice line)
{
    const char *quote = memrchr(line.bytes, '"', line.length);
    size_t start = quote && memchr(line.bytes, '"', without_comment(line).length)
                       ? (size_t)(quote - line.bytes)
                       : 0;
    Slice kept = without_comment(slice_from(line, start));
    return slice_from(line, (size_t)(kept.bytes - line.bytes) + kept.length);
}

static int section_last_line(const Section *section)
{
    int last = section->source.line;
    for (size_t i = 0; i < section->settings.count; i++) {
        last = max_int(last, section->settings.items[i]->source.line);
    }
    return last;
}

void revise_setting(Revision *revision, const Section *section, KeyId key, const Setting *value)
{
    Arena *arena = revision->arena;
    const Setting *old = section_get(section, key);
    const char *typed =
        value ? text_format(arena, "%s %s", KEYS[key].name, setting_value(arena, value)) : "";
    RevisedLine *line = revised_line(revision, old ? old->source.line : section_last_line(section));
    if (!old && value) {
        line->before = text_format(arena, "%s%s\n", line->before ? line->before : "", typed);
    } else if (old &&
               !(value && text_equal(setting_value(arena, old), setting_value(arena, value)))) {
        Slice comment = comment_of(line->text);
        line->is_deleted = !value && !slice_trim(comment).length;
        line->text = slice_of(text_format(arena, "%s%s", typed,
                                          text_copy(arena, value ? comment : slice_trim(comment))));
    }
}

int chain_last_line(const ChainSection *chain)
{
    return section_last_line(chain->levels.count
                                 ? &chain->levels.items[chain->levels.count - 1].section
                                 : &chain->section);
}
