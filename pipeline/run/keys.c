// The keys command: the manifest's reference, from the table that also parses it.
#include "manifest/keys.h"
#include "run/listing.h"

static void add_sentence(Buffer *text, const char *sentence)
{
    Slice rest = slice_of(sentence);
    for (Slice word; (word = slice_word(&rest, " ")).length;) {
        add_wrapped(text, text_copy(text->arena, word), 4);
    }
}

static bool print_key(Listing *listing, const ManifestKey *key)
{
    const char *usage = key_usage(listing->scratch, key);
    if (listing->as_json) {
        return listing_add_json(listing, json_pack("{ss ss ss ss}", "key", key->name, "scope",
                                                   scope_name(key->scope), "takes", usage, "help",
                                                   key->help));
    }
    Buffer text = {.arena = listing->scratch};
    buffer_format(&text, "%s (for a %s)\n", key->name, scope_name(key->scope));
    add_sentence(&text, text_format(text.arena, "%s Takes %s.", key->help, usage));
    buffer_add_char(&text, '\n');
    return listing_add_text(listing, &text);
}

static dp_status list_keys(Command *command)
{
    Listing listing = listing_start(command, "keys");
    bool printed = true;
    for (int id = 0; printed && id < KEY_TOTAL; id++) {
        printed = print_key(&listing, &KEYS[id]);
    }
    return status_of(listing_close(&listing, printed));
}

dp_status dp_keys(dp_session *session)
{
    return run_command(session, list_keys, NEEDS_NONE, NULL, NULL);
}
