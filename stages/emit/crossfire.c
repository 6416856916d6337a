// Crossfire's map format.
#include "stages/emit/format.h"

#include "stages/layout/layout.h"
#include "stages/link/link.h"

// A line or two such as "y 12\nend\n", padded so that they can be copied in one move.
typedef struct {
    char bytes[15];
    uint8_t length;
} Snippet;

enum { TYPICAL_TILE = 64, TYPICAL_OBJECT = 256, LONGEST_CLOSING = 2 * sizeof(Snippet) };

// The line for each coordinate, followed by `after`. The game takes a missing one as 0.
static Snippet *coordinate_lines(Arena *arena, char axis, int count, const char *after)
{
    Snippet *lines = NEW_ARRAY(arena, Snippet, count);
    for (int value = 0; value < count; value++) {
        char *end = lines[value].bytes;
        if (value) {
            *end++ = axis;
            *end++ = ' ';
            for (int unit = value < 10 ? 1 : value < 100 ? 10 : 100; unit; unit /= 10) {
                *end++ = (char)('0' + value / unit % 10);
            }
            *end++ = '\n';
        }
        lines[value].length = (uint8_t)(stpcpy(end, after) - lines[value].bytes);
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

static char *add_snippet(char *end, const Snippet *snippet)
{
    size_t length = snippet->length;
    return (char *)memcpy(end, snippet, sizeof *snippet) + length;
}

static void write_objects(Buffer *text, PlacedList objects, const Snippet *columns,
                          const Snippet *rows)
{
    // Room is kept for all the objects to come, as if each were short.
    const size_t room_each = SHORT_TEXT + LONGEST_CLOSING;
    char *end = buffer_reserve(text, objects.count * room_each);
    for (size_t i = 0; i < objects.count; i++) {
        const Placed placed = objects.items[i];
        const Slice frozen = placed.object->text;
        if (frozen.length && frozen.length <= SHORT_TEXT) {
            end = (char *)memcpy(end, frozen.bytes, SHORT_TEXT) + frozen.length;
        } else {
            text->length = (size_t)(end - text->bytes);
            object_write_open(text, placed.object);
            end = buffer_reserve(text, (objects.count - i) * room_each);
        }
        end = add_snippet(end, &columns[placed.at.x]);
        end = add_snippet(end, &rows[placed.at.y]);
    }
    text->length = (size_t)(end - text->bytes);
}

static void write_map(const Level *level, Files *files)
{
    Arena *arena = level->arena;
    const Snippet *columns = coordinate_lines(arena, 'x', level->grid.width, "");
    const Snippet *rows = coordinate_lines(arena, 'y', level->grid.height, "end\n");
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
