// The hand-made room, the exits, the sign by the entrance and the fountain.
#include "stages/style/style.h"

#include "model/rooms.h"

void place_room(Level *level)
{
    Rooms rooms = hand_made_rooms(level);
    for (size_t i = 0; i < rooms.count; i++) {
        Room room = rooms.items[i];
        for (size_t j = 0; j < room.hand_made->objects.count; j++) {
            Placed placed = room.hand_made->objects.items[j];
            placed.at = (Point){placed.at.x + room.box.left, placed.at.y + room.box.top};
            PUSH(level->arena, level->layers[LAYER_ROOM], placed);
        }
    }
}

void place_exits(Level *level)
{
    const LevelPlan *plan = level->plan;
    for (int kind = 0; kind < WAYS; kind++) {
        if (!plan->destinations[kind].path) {
            continue;
        }
        Random random = random_stream(seed_with_number(level->seed, (uint64_t)kind), "exit");
        const Object *exit = kind == WAY_ON && plan->final_exit
                                 ? plan->final_exit
                                 : style_draw(plan->styles.exits[kind], &random)->object;
        Way *way = &level->ways[kind];
        way->exit = object_derive(level->arena, exit);
        level_place(level, LAYER_FIXTURE, way->exit, way->square);
    }
}

void place_sign(Level *level)
{
    int square = level_nearest_free(level, level->ways[WAY_BACK].square, MARK_TAKEN);
    if (square == NO_SQUARE) {
        return;
    }
    // Taken even with no sign, so that leaving it out moves nothing.
    level->marks[square] |= MARK_TAKEN;
    if (!level->plan->sign) {
        return;
    }
    Object *sign = object_derive(level->arena, level->plan->props->sign);
    // The name never starts a line, where it could end the message or start a dialogue.
    object_set(level->arena, sign, "msg",
               text_format(level->arena, "This is %s.\nIt is a randomly generated map.\n",
                           level_title(level)));
    level_place(level, LAYER_FIXTURE, sign, square);
}

// A potion in disguise, on a plain fountain that stays when it has been drunk.
void place_fountain(Level *level)
{
    const LevelPlan *plan = level->plan;
    if (!plan->styles.fountains) {
        return;
    }
    Squares floor = level_free_squares(level, MARK_TAKEN | MARK_CALM);
    floor = level_keep_spots(level, floor, SPOT_PROP);
    floor = floor.count ? floor : level_free_squares(level, MARK_TAKEN);
    if (!floor.count) {
        return;
    }
    Random random = level_stream(level, "fountain");
    int square = squares_take(&floor, &random);
    Object *water =
        object_derive(level->arena, style_draw(plan->styles.fountains, &random)->object);
    object_set(level->arena, water, "name", "fountain");
    object_set(level->arena, water, "name_pl", "fountains");
    if (plan->props->fountain->traits.face) {
        object_set(level->arena, water, "face", plan->props->fountain->traits.face);
    }
    object_set(level->arena, water, "no_pick", "1");
    object_set(level->arena, water, "identified", "1");
    object_set(level->arena, water, "material", "0");
    level->marks[square] |= MARK_TAKEN;
    level_place(level, LAYER_FIXTURE, plan->props->fountain, square);
    level_place(level, LAYER_FIXTURE, water, square);
}
