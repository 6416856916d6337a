#include "tests/support/flows.h"

#include "core/boxes.h"

const char CASTLE[] = ENDS "room vault purpose=treasure key=red item=lamp\n"
                           "room cellar lever=portcullis size=5..7\n"
                           "start -- hall -- cellar\n"
                           "hall -- vault\n"
                           "hall -- arena lock=red\n"
                           "arena -- end gate=portcullis\n"
                           "cellar -- crypt needs=lamp hidden=yes\n"
                           "vault -> start\n";

const char *with_flow(const char *flow, const char *keys)
{
    write_file("styles/flows/main.flow", flow);
    return FORMAT("generator 2\nstyles styles\nflow main\n%s", keys);
}

const char *with_kit(const char *manifest)
{
    if (!is_folder("kit")) {
        must_shell("cp -r '%s' kit", project_file("manifests/starter/kit"));
    }
    return FORMAT("kit kit\n%s", manifest);
}

const Room *room_named(const Level *level, const char *name)
{
    for (size_t i = 0; i < level->rooms.count; i++) {
        if (text_equal(level->rooms.items[i].name, name)) {
            return &level->rooms.items[i];
        }
    }
    return NULL;
}

PlacedList with_role(const Level *level, Role role)
{
    PlacedList found = {0};
    for (int layer = 0; layer < LAYERS; layer++) {
        for (size_t i = 0; i < level->layers[layer].count; i++) {
            if (level->layers[layer].items[i].entity->role == role) {
                PUSH(test_arena, found, level->layers[layer].items[i]);
            }
        }
    }
    return found;
}

int count_within(PlacedList placed, const Room *room)
{
    int count = 0;
    for (size_t i = 0; i < placed.count; i++) {
        count += box_contains(room->box, placed.items[i].at);
    }
    return count;
}
