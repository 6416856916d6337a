#include "stages/emit/format.h"

Strings format_names(Arena *arena, Formats formats)
{
    Strings names = {0};
    for (size_t i = 0; i < formats.count; i++) {
        PUSH(arena, names, formats.items[i]->name);
    }
    return names;
}

Formats formats_chosen(Log *log, const Generator *generator, const Setting *setting,
                       const char *usual)
{
    Strings wanted = setting ? setting->words : (Strings){&usual, 1, 1};
    Strings known = {0};
    Formats chosen = {0};
    for (const Format *const *format = generator->formats; *format; format++) {
        PUSH(log->arena, known, (*format)->name);
        if (!strings_have(wanted, (*format)->name)) {
            continue;
        }
        if (setting && (*format)->is_native && !text_equal((*format)->name, usual)) {
            log_error(log, setting->source,
                      "format %s cannot be written from a kit; use %s or another", (*format)->name,
                      usual);
        } else {
            PUSH(log->arena, chosen, *format);
        }
    }
    for (size_t i = 0; setting && i < wanted.count; i++) {
        const char *name = wanted.items[i];
        if (!strings_have(known, name)) {
            log_error(log, setting->source, "unknown format '%.*s'%s", QUOTED(slice_of(name)),
                      text_suggestion(log->arena, name, known));
        }
    }
    return chosen;
}

bool formats_ship_patches(Formats formats)
{
    bool any = false;
    for (size_t i = 0; i < formats.count; i++) {
        any = any || formats.items[i]->ships_patches;
    }
    return any;
}

bool formats_use_sheets(Formats formats)
{
    bool any = false;
    for (size_t i = 0; i < formats.count; i++) {
        any = any || formats.items[i]->draw_level;
    }
    return any;
}

const Script *formats_script(Formats formats)
{
    for (size_t i = 0; i < formats.count; i++) {
        if (formats.items[i]->script) {
            return formats.items[i]->script;
        }
    }
    return NULL;
}

void write_level_files(const WriterContext *context, const Level *level, Formats formats,
                       Output *output)
{
    for (size_t i = 0; i < formats.count; i++) {
        const Format *format = formats.items[i];
        if (format->write_level) {
            format->write_level(level, output);
        }
        if (format->draw_level) {
            format->draw_level(context->images, level, output);
        }
        if (format->script) {
            Level passing = level_in_arena(level, arena_child(level->arena));
            format->script->write_level(context->pack, &passing, &output->script);
            arena_free(passing.arena);
        }
    }
}

void write_chain_files(Arena *arena, const ChainOutline *chain, Formats formats, Files *files)
{
    for (size_t i = 0; i < formats.count; i++) {
        if (formats.items[i]->write_chain) {
            formats.items[i]->write_chain(arena, chain, files);
        }
    }
}
