// The input is read as each of the game's files of archetypes, treasure lists and faces.
#include "tests/fuzz/harness.h"

#include "core/bounds.h"
#include "crossfire/crossfire.h"
#include "crossfire/data.h"
#include "input/style_fitting.h"
#include "run/generators.h"

enum { MOST_ARCHETYPES_USED = 4 };

// Whatever an archetype holds, a style must be able to take it or say why not.
static void use_in_every_role(Assets *assets, const char *name)
{
    const Archetype *archetype = catalog_find(catalog_of(assets), name);
    if (!archetype) {
        found_fault("the archetype '%s' is listed, and cannot be found", name);
    }
    for (int kind = 0; kind <= STYLE_MISC; kind++) {
        Candidate candidate = {.form = object_derive(assets->log->arena, &archetype->plain),
                               .weight = 1,
                               .source = {"style", 1}};
        style_make(assets, (StyleKind)kind, "style", "style", (Candidates){&candidate, 1, 1},
                   false);
    }
}

void fuzz_one(Command *command, Slice input)
{
    CrossfireData data = {0};
    Catalog *catalog = &data.catalog;
    Assets assets = {.log = command->log,
                     .generator = generator_numbered(NEWEST_GENERATOR),
                     .reader = &CROSSFIRE_READER,
                     .data = &data};
    catalog_read_faces(command->arena, catalog, input);
    catalog_read_face_list(command->arena, catalog, input);
    catalog_read_regions(command->arena, catalog, input);
    catalog_read_treasure_lists(command->arena, catalog, input);
    if (!catalog_read_archetypes(command->log, catalog, "archetypes", input)) {
        return;
    }
    for (size_t i = 0; i < catalog->names.count && i < MOST_ARCHETYPES_USED; i++) {
        use_in_every_role(&assets, catalog->names.items[i]);
    }
}
