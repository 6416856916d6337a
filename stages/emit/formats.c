#include "stages/emit/format.h"

// A level's files are packed in this order, however the manifest lists the formats.
static const Format *const FORMATS[] = {&CROSSFIRE_FORMAT, &TMX_FORMAT, &TMJ_FORMAT, &GLTF_FORMAT,
                                        &SQL_FORMAT};

Strings format_names(Arena *arena, unsigned formats)
{
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (formats & 1U << i) {
            PUSH(arena, names, FORMATS[i]->name);
        }
    }
    return names;
}

unsigned formats_chosen(Log *log, const Setting *setting)
{
    if (!setting) {
        return FORMAT_CROSSFIRE;
    }
    Strings names = format_names(log->arena, ~0U);
    unsigned chosen = 0;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        chosen |= strings_have(setting->words, FORMATS[i]->name) ? 1U << i : 0;
    }
    for (size_t i = 0; i < setting->words.count; i++) {
        const char *name = setting->words.items[i];
        if (!strings_have(names, name)) {
            log_error(log, setting->source, "unknown format '%.*s'%s", QUOTED(slice_of(name)),
                      text_suggestion(log->arena, name, names));
        }
    }
    return chosen;
}

bool formats_use_sheets(unsigned formats)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (formats & 1U << i && FORMATS[i]->draw_level) {
            return true;
        }
    }
    return false;
}

const Script *formats_script(unsigned formats)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (formats & 1U << i && FORMATS[i]->script) {
            return FORMATS[i]->script;
        }
    }
    return NULL;
}

void write_level_files(const WriterContext *context, const Level *level, unsigned formats,
                       Output *output)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const Format *format = FORMATS[i];
        if (!(formats & 1U << i)) {
            continue;
        }
        if (format->write_level) {
            format->write_level(level, &output->files);
        }
        if (format->draw_level) {
            format->draw_level(context->images, level, output);
        }
        if (format->script) {
            format->script->write_level(context->pack, level, &output->script);
        }
    }
}

void write_chain_files(Arena *arena, const ChainOutline *chain, unsigned formats, Files *files)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (formats & 1U << i && FORMATS[i]->write_chain) {
            FORMATS[i]->write_chain(arena, chain, files);
        }
    }
}
