// What a Tiled map says about a level, its objects and its rooms. docs/tiled.md lists it all.
// A function whose name ends in _2 gives generator 2's list, which starts with generator 1's.
#pragma once

#include "stages/emit/facts.h"
#include "stages/emit/own_objects.h"

// `type` is TMX_STRING or TMX_FILE. A text that is NULL is left out.
void note_text(Arena *arena, TmxProperties *list, const char *name, TmxType type, const char *text);
// `type` is TMX_INT, TMX_BOOL or TMX_OBJECT. The property has no text.
void note_number(Arena *arena, TmxProperties *list, const char *name, TmxType type, int64_t number);

TmxProperties level_properties(const Level *level);
TmxProperties level_properties_2(const Level *level);

// `ending` is that of the files which exits lead to.
typedef TmxProperties ThingProperties(Arena *arena, const Level *level, const TileMap *tiles,
                                      const Thing *thing, const char *ending);
ThingProperties thing_properties;
// It ends with the entity's own, but for those whose names the baker has used.
ThingProperties thing_properties_2;

// Whether a kit's file gave the property, and not the baker or the game.
static inline bool is_kits_own(const TmxProperty *property)
{
    return property->source.file != NULL;
}

TmxProperties room_properties(Arena *arena, const Level *level, const TileMap *tiles,
                              const RoomFacts *room);
// Those of a kit's floor, wall or terrain. Other games' have none.
TmxProperties material_properties(Arena *arena, const Entity *material);

// The way from the folder of the map at this path up to the root: "../../".
const char *way_to_root(Arena *arena, const char *map_path);
