// Tries a style out before it is used, so that a broken one of the game's can be passed over.
#include "input/style_shelf.h"

// Why no level can be finished that has this for its floor or its exits, or NULL.
static const char *fatal_flaw(const Rules *rules, StyleKind kind, const Entity *entity)
{
    if (kind == STYLE_FLOOR) {
        Effect effect = rules->effect_of((Placed){.entity = entity});
        return effect.kind == EFFECT_CARRIER ? effect.reason : NULL;
    }
    Use use = kind == STYLE_EXIT ? rules->use_of(entity, false) : (Use){0};
    return use.kind == USE_IMPOSSIBLE ? use.reason : NULL;
}

// A style with one sound entry stays whole, since the levels that draw that entry must not change.
static void check_some_entry_serves(Assets *assets, StyleKind kind, const Style *style)
{
    const char *flaw = NULL;
    for (size_t i = 0; i < style->entries.count; i++) {
        flaw = fatal_flaw(assets->game->rules, kind, style->entries.items[i].entity);
        if (!flaw) {
            return;
        }
    }
    const Entry *last = &style->entries.items[style->entries.count - 1];
    log_error(assets->log, last->source, "no level could be finished with this style: %s %s",
              last->entity->kind, flaw);
}

// Reads a copy of the file, so that the only trace is in the report of `trial`.
static void try_out(Assets *trial, StyleFile copy)
{
    const char *label;

    copy.tried = false;
    if (style_file_kind(&copy) != STYLE_ROOM) {
        const Style *style = shelf_load(trial, style_file_kind(&copy), &copy);
        if (style) {
            check_some_entry_serves(trial, style_file_kind(&copy), style);
        }
    } else if (shelf_read(trial, &copy, &label)) {
        trial->reader->read_room(trial, label, copy.content, &(Message){0});
    }
}

// Of the messages of a failed trial, the first error. An earlier warning says what led to it.
static const Message *flaw_among(Arena *arena, const Message *messages)
{
    const Message *error = messages;
    while (error->severity != SEVERITY_ERROR) {
        error++;
    }
    Message *flaw = NEW(arena, Message);
    flaw->source = (Source){text_copy(arena, slice_of(error->source.file)), error->source.line};
    flaw->cause = error == messages ? text_copy(arena, slice_of(error->cause))
                                    : text_format(arena, "%s (%s)", error->cause, error[-1].cause);
    return flaw;
}

static const Message *find_flaw(const Assets *assets, const StyleFile *file)
{
    Arena *arena = assets->log->arena;
    Strings inputs = {0};
    Log quiet = {.arena = arena_child(arena), .inputs = &inputs};
    Assets trial = *assets;
    trial.log = &quiet;
    trial.game_files.count = trial.game_files.capacity = 0;
    try_out(&trial, *file);
    for (size_t i = 0; i < inputs.count; i++) {
        log_input(assets->log, inputs.items[i]); // mending the file changes the pack
    }
    const Message *flaw = quiet.errors ? flaw_among(arena, quiet.messages.items) : NULL;
    arena_free(quiet.arena);
    return flaw;
}

bool shelf_is_usable(const Assets *assets, Log *log, StyleFile *file)
{
    bool is_lent = file->provenance == FROM_BUILT_IN && assets->game_folder &&
                   style_file_kind(file) == STYLE_TERRAIN;
    if ((file->provenance == FROM_GAME || is_lent) && !file->examined) {
        file->flaw = find_flaw(assets, file);
        file->examined = true;
    }
    if (file->flaw) {
        log_warning(log, file->flaw->source, "the file is passed over: %s", file->flaw->cause);
    }
    return !file->flaw;
}
