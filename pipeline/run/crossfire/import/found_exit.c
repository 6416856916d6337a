#include "run/crossfire/import/found_exit.h"

#include "core/sha256.h"

enum { FINGERPRINT_DIGITS = 10 };

const char *parameters_fingerprint(Arena *arena, const Section *section)
{
    Section parameters = {0};
    for (size_t i = 0; i < section->settings.count; i++) {
        if (!is_origin_key(section->settings.items[i]->key)) {
            PUSH(arena, parameters.settings, section->settings.items[i]);
        }
    }
    Buffer text = {.arena = arena};
    section_write(&text, &parameters);
    Hash hash = hash_of(buffer_slice(&text));
    return text_copy(arena, (Slice){hash.hex, FINGERPRINT_DIGITS});
}

void write_found_exit(Buffer *text, const FoundExit *exit)
{
    buffer_format(text, "\n[chain %s]\n", exit->name);
    for (size_t i = 0; i < exit->oddities.count; i++) {
        buffer_format(text, "# %s\n", exit->oddities.items[i]);
    }
    buffer_format(text, IMPORT_MARK "%s\n", parameters_fingerprint(text->arena, &exit->section));
    section_write(text, &exit->section);
}
