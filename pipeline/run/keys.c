// The keys command: the manifest's reference, from the table that also parses it.
#include "manifest/keys.h"
#include "run/listing.h"

static const char *const GROUP_TITLES[KEY_GROUPS] = {
    [GROUP_PACK] = "The pack",
    [GROUP_CHAINS] = "Chains and their levels",
    [GROUP_EXITS] = "Where exits lead",
    [GROUP_SHAPE] = "The shape of a level",
    [GROUP_LAYOUTS] = "Settings of the flat layouts",
    [GROUP_SUPERBLOCKS] = "Settings of superblocks",
    [GROUP_TERRAIN] = "Terrain and landscapes",
    [GROUP_LOOKS] = "Floors, walls and decor",
    [GROUP_STOCK] = "Monsters and treasure",
    [GROUP_CROSSFIRE] = "For Crossfire",
};

static void add_sentence(Buffer *text, const char *sentence)
{
    Slice rest = slice_of(sentence);
    for (Slice word; (word = slice_word(&rest, " ")).length;) {
        add_wrapped(text, text_copy(text->arena, word), 4);
    }
}

static bool print_key(Listing *listing, KeyId id)
{
    const ManifestKey *key = &KEYS[id];
    const char *usage = key_usage(listing->scratch, key);
    if (listing->as_json) {
        return listing_add_json(listing, json_pack("{ss ss ss ss ss si}", "key", key->name, "scope",
                                                   scope_name(key->scope), "takes", usage, "help",
                                                   key->help, "group", GROUP_TITLES[key->group],
                                                   "generator", key_generator(id)));
    }
    Buffer text = {.arena = listing->scratch};
    buffer_format(&text, "%s (for a %s)\n", key->name, scope_name(key->scope));
    add_sentence(&text, text_format(text.arena, "%s Takes %s.", key->help, usage));
    if (key_generator(id) > 1) {
        add_wrapped(&text, text_format(text.arena, "Needs generator %d.", key_generator(id)), 4);
    }
    buffer_add_char(&text, '\n');
    return listing_add_text(listing, &text);
}

static bool print_group(Listing *listing, KeyGroup group)
{
    Buffer title = {.arena = listing->scratch};
    buffer_format(&title, "%s%s:\n\n", listing->items ? "\n" : "", GROUP_TITLES[group]);
    bool printed = listing_add_text(listing, &title);
    for (int id = 0; printed && id < KEY_TOTAL; id++) {
        printed = KEYS[id].group != group || print_key(listing, (KeyId)id);
    }
    return printed;
}

static dp_status list_keys(Command *command)
{
    Listing listing = listing_start(command, "keys");
    bool printed = true;
    if (listing.as_json) {
        for (int id = 0; printed && id < KEY_TOTAL; id++) {
            printed = print_key(&listing, (KeyId)id);
        }
    } else {
        for (int group = 0; printed && group < KEY_GROUPS; group++) {
            printed = print_group(&listing, (KeyGroup)group);
        }
    }
    return status_of(listing_close(&listing, printed));
}

static dp_status explain_key(Command *command)
{
    const char *name = text_lower(command->arena, slice_of(command->arguments[0]));
    KeyId id = key_named(name);
    if (id == KEY_TOTAL) {
        return status_of(
            log_error(command->log, (Source){0}, "unknown key '%s'%s", command->arguments[0],
                      text_suggestion(command->arena, name, key_names(command->arena))));
    }
    Listing listing = listing_start(command, "keys");
    return status_of(listing_close(&listing, print_key(&listing, id)));
}

dp_status dp_keys(dp_session *session)
{
    return run_command(session, list_keys, NEEDS_NONE, NULL, NULL);
}

dp_status dp_key(dp_session *session, const char *name)
{
    return run_command(session, explain_key, NEEDS_FIRST, name, NULL);
}
