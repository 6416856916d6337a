#include "crossfire/server_limits.h"

enum { LORE_BUFFER = 4096, NESTING_PLACES = 10 };

static bool has_long_lore(const Object *object)
{
    for (size_t i = 0; i < object->fields.count; i++) {
        Slice key = slice_of(object->fields.items[i].key);
        if ((is_game_word(key, "lore") || is_game_word(key, "maplore")) &&
            strlen(object->fields.items[i].value) >= LORE_BUFFER) {
            return true;
        }
    }
    return false;
}

const char *server_overrun(const Object *object, int holders)
{
    if (holders >= NESTING_PLACES) {
        return "objects are nested more than 10 deep, which overruns the server";
    }
    const char *overrun = has_long_lore(object)
                              ? "the lore is longer than 4,095 bytes, which overruns the server"
                              : NULL;
    for (size_t i = 0; !overrun && i < object->inventory.count; i++) {
        overrun = server_overrun(object->inventory.items[i], holders + 1);
    }
    return overrun;
}
