// Crossfire's map format.
#include "stages/emit/format.h"

#include "stages/layout/layout.h"
#include "stages/link/link.h"

// A line such as "x 12\n", padded so that it can be copied in one move.
typedef struct {
    char bytes[7];
    uint8_t length;
} CoordinateLine;

enum { LONGEST_CLOSING = 2 * sizeof(CoordinateLine) + sizeof "end\n" };
enum { TYPICAL_TILE = 48, TYPICAL_OBJECT = 256 };

// The line for each coordinate. The game takes a missing one as 0.
static CoordinateLine *coordinate_lines(Arena *arena, char axis, int count)
{
    CoordinateLine *lines = NEW_ARRAY(arena, CoordinateLine, count);
    for (int value = 1; value < count; value++) {
        int digits = value < 10 ? 1 : value < 100 ? 2 : 3;
        CoordinateLine *line = &lines[value];
        line->bytes[0] = axis;
        line->bytes[1] = ' ';
        for (int i = digits, rest = value; i > 0; i--, rest /= 10) {
            line->bytes[1 + i] = (char)('0' + rest % 10);
        }
        line->bytes[2 + digits] = '\n';
        line->length = (uint8_t)(3 + digits);
    }
    return lines;
}

// It holds nothing of the pack's version or the chain's depth, so that a level keeps its bytes
// when those change. The difficulty is left for the server to work out from the monsters.
static void write_header(Buffer *text, const Level *level)
{
    const LevelPlan *plan = level->plan;
    Point entry = way_square(level, WAY_BACK);
    buffer_format(text, "arch map\nname %s\nwidth %d\nheight %d\nenter_x %d\nenter_y %d\n",
                  level_title(level), level->grid.width, level->grid.height, entry.x, entry.y);
    if (plan->darkness) {
        buffer_format(text, "darkness %d\n", plan->darkness);
    }
    if (plan->outdoor) {
        buffer_add_text(text, "outdoor 1\n");
    }
    const Room *room = plan_hand_made_room(plan);
    for (size_t i = 0; room && i < room->header.count; i++) {
        buffer_format(text, "%s %s\n", room->header.items[i].key, room->header.items[i].value);
    }
    buffer_format(text, "msg\n" GENERATED_MARK "\nLayout: %s\n", plan->shape.layout->name);
    if (room) {
        Box box = level->room;
        buffer_format(text, ROOM_MARK "%d %d %d %d %s\n", box.left, box.top, box.right, box.bottom,
                      room->name);
    }
    buffer_add_text(text, "endmsg\nend\n");
}

// The editor's own header, marked as a level so that verify proves it.
static void write_edited_header(Buffer *text, const Level *level)
{
    Arena *arena = level->arena;
    Object *header = object_derive(arena, level->plan->edit->map->header);
    const char *message = object_field(header, "msg");
    Point entry = way_square(level, WAY_BACK);
    if (!same_point(entry, level->plan->edit->map->entry)) {
        object_set_number(arena, header, "enter_x", entry.x);
        object_set_number(arena, header, "enter_y", entry.y);
    }
    if (!message || !text_starts(message, GENERATED_MARK)) {
        object_set(arena, header, "msg",
                   text_format(arena, GENERATED_MARK "\nLayout: file\n%s", message ? message : ""));
    }
    object_write_open(text, header);
    buffer_add_text(text, "end\n");
}

static size_t estimate_size(const Level *level)
{
    size_t size = TYPICAL_OBJECT;
    for (int layer = 0; layer < LAYERS; layer++) {
        size += level->layers[layer].count * (layer <= LAYER_WALL ? TYPICAL_TILE : TYPICAL_OBJECT);
    }
    return size;
}

static void write_objects(Buffer *text, PlacedList objects, const CoordinateLine *columns,
                          const CoordinateLine *rows)
{
    for (size_t i = 0; i < objects.count; i++) {
        Placed placed = objects.items[i];
        Slice frozen = placed.object->text;
        bool is_short = frozen.length && frozen.length <= SHORT_TEXT;
        if (!is_short) {
            object_write_open(text, placed.object);
        }
        char *end = buffer_reserve(text, SHORT_TEXT + LONGEST_CLOSING);
        if (is_short) {
            memcpy(end, frozen.bytes, SHORT_TEXT);
            end += frozen.length;
        }
        memcpy(end, &columns[placed.at.x], sizeof(CoordinateLine));
        end += columns[placed.at.x].length;
        memcpy(end, &rows[placed.at.y], sizeof(CoordinateLine));
        end += rows[placed.at.y].length;
        end = mempcpy(end, "end\n", strlen("end\n"));
        text->length = (size_t)(end - text->bytes);
    }
}

static void write_map(const Level *level, Files *files)
{
    Arena *arena = level->arena;
    const CoordinateLine *columns = coordinate_lines(arena, 'x', level->grid.width);
    const CoordinateLine *rows = coordinate_lines(arena, 'y', level->grid.height);
    Buffer text = {.arena = arena};
    buffer_reserve(&text, estimate_size(level));
    (level->plan->edit ? write_edited_header : write_header)(&text, level);
    for (int layer = 0; layer < LAYERS; layer++) {
        write_objects(&text, level->layers[layer], columns, rows);
    }
    PUSH(arena, *files,
         (File){text_format(arena, "maps%s", level->plan->path), buffer_slice(&text)});
}

const Format CROSSFIRE_FORMAT = {.name = "crossfire", .write_level = write_map};
