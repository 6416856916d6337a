#include "model/style.h"

enum { BANDS_PER_ENTRY = 16 };

const char *const ENTRY_NOUNS[STYLE_KINDS] = {
    [STYLE_FLOOR] = "a floor",   [STYLE_WALL] = "a wall",          [STYLE_DOOR] = "a door",
    [STYLE_EXIT] = "an exit",    [STYLE_MONSTER] = "a monster",    [STYLE_DECOR] = "decor",
    [STYLE_CHEST] = "a chest",   [STYLE_TREASURE] = "treasure",    [STYLE_TRAP] = "a trap",
    [STYLE_MISC] = "a fountain", [STYLE_ORNAMENT] = "an ornament", [STYLE_TERRAIN] = "terrain",
};

// There are enough bands that a draw seldom has to look past its band's first entry.
void style_index_weights(Arena *arena, Style *style)
{
    for (size_t i = 0; i < style->entries.count; i++) {
        style->total_weight += style->entries.items[i].weight;
        style->entries.items[i].weight_through = style->total_weight;
    }
    while ((size_t)style->total_weight >> style->band_bits >
           BANDS_PER_ENTRY * style->entries.count) {
        style->band_bits++;
    }
    int last_band = (style->total_weight - 1) >> style->band_bits;
    style->band_starts = NEW_ARRAY(arena, int, last_band + 1);
    for (int band = 0, entry = 0; band <= last_band; band++) {
        while (style->entries.items[entry].weight_through <= band << style->band_bits) {
            entry++;
        }
        style->band_starts[band] = entry;
    }
}

const Entry *style_draw(const Style *style, Random *random)
{
    int drawn = random_below(random, style->total_weight);
    const Entry *entry = &style->entries.items[style->band_starts[drawn >> style->band_bits]];
    while (entry->weight_through <= drawn) {
        entry++;
    }
    return entry;
}

static Style *new_part(Arena *arena, const Style *style)
{
    Style *part = NEW(arena, Style);
    part->name = style->name;
    part->whole = style->whole ? style->whole : style;
    return part;
}

const Style *style_at_difficulty(Arena *arena, const Style *style, int difficulty)
{
    size_t count = 0;
    for (size_t i = 0; i < style->entries.count; i++) {
        count += suits_difficulty(&style->entries.items[i].placement, difficulty);
    }
    if (!count || count == style->entries.count) {
        return count ? style : NULL;
    }
    Style *part = new_part(arena, style);
    for (size_t i = 0; i < style->entries.count; i++) {
        if (suits_difficulty(&style->entries.items[i].placement, difficulty)) {
            PUSH(arena, part->entries, style->entries.items[i]);
        }
    }
    style_index_weights(arena, part);
    return part;
}

const Style *style_of_one(Arena *arena, const Style *style, const Entry *entry)
{
    Style *part = new_part(arena, style);
    PUSH(arena, part->entries, *entry);
    style_index_weights(arena, part);
    return part;
}
