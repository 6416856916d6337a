#include "run/listing.h"

enum { LINE_WIDTH = 79 };

Listing listing_start(Command *command, const char *key)
{
    return (Listing){command, arena_child(command->arena), key,
                     command_option(command, OPTION_JSON) != NULL, 0};
}

static const char *opening(const Listing *listing)
{
    return text_format(listing->scratch, "{\"%s\": [", listing->key);
}

bool listing_add_text(Listing *listing, const Buffer *text)
{
    bool printed = command_print(listing->command, buffer_slice(text));
    listing->items++;
    arena_reset(listing->scratch);
    return printed;
}

bool listing_add_json(Listing *listing, json_t *item)
{
    json_t **held = json_holder(listing->scratch);
    *held = item;
    Buffer text = {.arena = listing->scratch};
    buffer_format(&text, "%s\n  ", listing->items ? "," : opening(listing));
    buffer_add_json(&text, json_incref(item), 0);
    return listing_add_text(listing, &text);
}

bool listing_close(Listing *listing, bool is_whole)
{
    if (!listing->as_json || (!is_whole && !listing->items)) {
        return is_whole;
    }
    const char *ending =
        text_format(listing->scratch, "%s\n]%s}\n", listing->items ? "" : opening(listing),
                    is_whole ? "" : ", \"incomplete\": true");
    return command_print(listing->command, slice_of(ending)) && is_whole;
}

void add_wrapped(Buffer *text, const char *unbreakable, int indent)
{
    const char *line_end = text->length ? memrchr(text->bytes, '\n', text->length) : NULL;
    size_t column = line_end ? (size_t)(text->bytes + text->length - line_end - 1) : text->length;
    if (column == 0 || column + 1 + strlen(unbreakable) > LINE_WIDTH) {
        buffer_format(text, "%s%*s%s", column ? "\n" : "", indent, "", unbreakable);
    } else {
        buffer_format(text, " %s", unbreakable);
    }
}
