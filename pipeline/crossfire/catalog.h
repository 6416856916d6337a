// What the game has: its archetypes, the names of its faces and of its treasure lists.
#pragma once

#include "core/log.h"
#include "crossfire/object.h"

typedef struct {
    Table archetypes;
    Strings names; // of the archetypes, for suggestions
    Table faces;
    Table treasure_lists; // the true name, by its lower-case form
    Table regions;        // likewise
    Strings region_names;
    bool complete; // read from a game, not just the built-in facts
} Catalog;

// The readers add to a catalog that starts zeroed.
bool catalog_read_archetypes(Log *log, Catalog *catalog, const char *file, Slice text);
bool catalog_read_facts(Log *log, Catalog *catalog, const char *file, Slice text);
// The first takes bmaps.paths, and the second a .face file.
void catalog_read_faces(Arena *arena, Catalog *catalog, Slice text);
void catalog_read_face_list(Arena *arena, Catalog *catalog, Slice text);
void catalog_read_regions(Arena *arena, Catalog *catalog, Slice text);
void catalog_read_treasure_lists(Arena *arena, Catalog *catalog, Slice text);

const Archetype *catalog_find(const Catalog *catalog, const char *name);
// Never NULL: a name that the catalog lacks gets a stand-in marked `unknown`.
const Archetype *catalog_archetype(Arena *arena, const Catalog *catalog, Slice name);

// "unknown archetype 'x'" with what to do about it.
const char *catalog_explain_unknown(Arena *arena, const Catalog *catalog, const char *name);
// The server drops an object with an unknown archetype, and dies on one with an unknown face.
// These look through the inventory too. The objection is NULL if there is none, and also covers
// what would overrun the server.
bool catalog_knows(const Catalog *catalog, const Object *object);
const char *catalog_objection(Arena *arena, const Catalog *catalog, const Object *object);
