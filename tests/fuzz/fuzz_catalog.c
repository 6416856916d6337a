// The input is read as each of the game's files of archetypes, treasure lists and faces.
#include "tests/fuzz/harness.h"

#include "input/style.h"

enum { MOST_ARCHETYPES_USED = 4 };

// Whatever an archetype holds, a style must be able to take it or say why not.
static void use_in_every_role(Log *log, const Catalog *catalog, const char *name)
{
    const Archetype *archetype = catalog_find(catalog, name);
    if (!archetype) {
        found_fault("the archetype '%s' is listed, and cannot be found", name);
    }
    Candidate candidate = {&archetype->plain, 1, {"style", 1}};
    for (int kind = 0; kind <= STYLE_MISC; kind++) {
        style_make(log, catalog, (StyleKind)kind, "style", "style", (Candidates){&candidate, 1, 1},
                   false);
    }
}

void fuzz_one(Command *command, Slice input)
{
    Catalog catalog = {0};
    catalog_read_faces(command->arena, &catalog, input);
    catalog_read_treasure_lists(command->arena, &catalog, input);
    if (!catalog_read_archetypes(command->log, &catalog, "archetypes", input)) {
        return;
    }
    for (size_t i = 0; i < catalog.names.count && i < MOST_ARCHETYPES_USED; i++) {
        use_in_every_role(command->log, &catalog, catalog.names.items[i]);
    }
}
