// The input is a manifest.
#include "tests/fuzz/harness.h"

#include "manifest/manifest.h"

enum { MOST_LEVELS_PLANNED = 40, MOST_MISTAKES_PLANNED = 2 };

// A rebuild reads the canonical form, so that must mean what the manifest did.
static void check_canonical_form(Arena *arena, const Manifest *manifest)
{
    const char *first = text_copy(arena, manifest_canonical(arena, manifest));
    Log log = {.arena = arena};
    Manifest again;
    manifest_parse(&log, "canonical", slice_of(first), &again);
    if (log.errors || !slice_is(manifest_canonical(arena, &again), first)) {
        found_fault("this canonical form does not read back as itself:\n%s", first);
    }
}

static int number_in(const Manifest *manifest, const Section *chain, KeyId key)
{
    const Setting *own = section_get(chain, key);
    const Setting *setting = own ? own : section_get(&manifest->top, key);
    return setting && setting->low ? setting->low : 1;
}

static int64_t most_levels(const Manifest *manifest)
{
    int64_t levels = 0;
    for (size_t i = 0; i < manifest->chains.count; i++) {
        const Section *chain = &manifest->chains.items[i].section;
        levels += (int64_t)number_in(manifest, chain, KEY_DUNGEON_DEPTH) *
                  number_in(manifest, chain, KEY_COUNT);
    }
    return levels;
}

// A condition that cannot be met takes thousands of draws to refuse.
static bool may_have_conditions(Arena *arena, Slice input)
{
    return strstr(text_lower(arena, input), KEYS[KEY_REQUIRE].name);
}

void fuzz_one(Command *command, Slice input)
{
    Arena *arena = command->arena;
    Log log = {.arena = arena};
    Manifest manifest;
    if (!manifest_parse(&log, "manifest", input, &manifest)) {
        return;
    }
    if (!log.errors) {
        check_canonical_form(arena, &manifest);
    }
    if (log.errors <= MOST_MISTAKES_PLANNED && most_levels(&manifest) <= MOST_LEVELS_PLANNED &&
        !may_have_conditions(arena, input)) {
        bake_source(command, (Files){&(File){"manifest", input}, 1, 1});
    }
}
