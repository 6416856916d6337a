#include "crossfire/write_map.h"

#include "core/numbers.h"
#include "crossfire/entities.h"
#include "crossfire/read_map.h"
#include "model/rooms.h"
#include "stages/emit/format.h"
#include "stages/layout/layout.h"

// A line or two such as "y 12\nend\n", padded so that they can be copied in one move.
typedef struct {
    char bytes[15];
    uint8_t length;
} Snippet;

enum { TYPICAL_TILE = 64, TYPICAL_OBJECT = 256 };
// A larger map is made again for each use, which takes longer but no memory.
enum { LARGEST_HELD_MAP = 32 << 20, OBJECTS_AT_A_TIME = 1000 };
// Room is kept for all the objects to come, as if each were short.
enum { SHORT_OBJECT = SHORT_TEXT + 2 * sizeof(Snippet) };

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

static void add_field(Arena *arena, Fields *fields, const char *key, const char *value)
{
    PUSH(arena, *fields, (Field){key, value, NULL});
}

static void add_number_field(Arena *arena, Fields *fields, const char *key, int value)
{
    add_field(arena, fields, key, text_format(arena, "%d", value));
}

static bool is_designed(const Level *level)
{
    for (int layer = LAYER_ROOM; layer < LAYER_MONSTER; layer++) {
        for (size_t i = 0; i < level->layers[layer].count; i++) {
            if (entity_shows_design(level->layers[layer].items[i].entity)) {
                return true;
            }
        }
    }
    return false;
}

// Its exits do not tell where a level ends, and the proof of a designed one must know.
static const char *with_goal(const Level *level, const char *message)
{
    if (!is_designed(level)) {
        return message;
    }
    Buffer text = {.arena = level->arena};
    Slice rest = slice_of(message);
    for (Slice line; slice_line(&rest, &line);) {
        if (!text_starts(line.bytes, GOAL_MARK)) {
            buffer_add(&text, line);
            buffer_add_char(&text, '\n');
        }
    }
    Point goal = port_point(level, WAY_ON);
    buffer_format(&text, GOAL_MARK "%d %d\n", goal.x, goal.y);
    return buffer_string(&text);
}

// The server dies of a header message of 4,096 bytes. Where named marks would take more than this,
// all rooms but the first get the short mark, of which a flow's 200 fit.
enum { MOST_MARK_BYTES = 3700 };

static Slice room_marks(Arena *arena, Rooms rooms, size_t named)
{
    Buffer marks = {.arena = arena};
    for (size_t i = 0; i < rooms.count; i++) {
        const Box box = rooms.items[i].box;
        buffer_format(&marks, "%s%d %d %d %d%s%s\n", i < named ? ROOM_MARK : SHORT_ROOM_MARK,
                      box.left, box.top, box.right, box.bottom, i < named ? " " : "",
                      i < named ? rooms.items[i].hand_made->name : "");
    }
    return marks.length > MOST_MARK_BYTES && named > 1 ? room_marks(arena, rooms, 1)
                                                       : slice_of(buffer_string(&marks));
}

// It holds nothing of the pack's version or the chain's depth, so that a level keeps its bytes
// when those change. The difficulty is left for the server to work out from the monsters.
static Fields generated_header(const Level *level)
{
    Arena *arena = level->arena;
    const LevelPlan *plan = level->plan;
    Point entry = port_point(level, WAY_BACK);
    Fields fields = {0};
    add_field(arena, &fields, "name", level_title(level));
    add_number_field(arena, &fields, "width", level->grid.width);
    add_number_field(arena, &fields, "height", level->grid.height);
    add_number_field(arena, &fields, "enter_x", entry.x);
    add_number_field(arena, &fields, "enter_y", entry.y);
    if (plan->darkness) {
        add_number_field(arena, &fields, "darkness", plan->darkness);
    }
    if (plan->outdoor) {
        add_field(arena, &fields, "outdoor", "1");
    }
    for (size_t i = 0; i < plan->map_properties.count; i++) {
        PUSH(arena, fields, plan->map_properties.items[i]);
    }
    Buffer message = {.arena = arena};
    buffer_format(&message, GENERATED_MARK "\nLayout: %s\n", plan->shape.layout->name);
    buffer_add_text(&message, level->floors_have_heights ? HEIGHTS_MARK : "");
    Rooms rooms = pasted_rooms(level);
    for (size_t r = 0; r < rooms.count; r++) {
        const Room *room = &rooms.items[r];
        for (size_t i = 0; i < room->hand_made->properties.count; i++) {
            PUSH(arena, fields, room->hand_made->properties.items[i]);
        }
    }
    buffer_add(&message, room_marks(arena, rooms, rooms.count));
    add_field(arena, &fields, "msg", with_goal(level, buffer_string(&message)));
    return fields;
}

// The editor's own header, marked as a level so that verify proves it.
static Fields edited_header(const Level *level)
{
    Arena *arena = level->arena;
    Object *header = object_derive(arena, &(Object){.fields = level->plan->edit->properties});
    const char *message = object_field(header, "msg");
    Point entry = port_point(level, WAY_BACK);
    if (!same_point(entry, level->plan->edit->scene.entry)) {
        object_set_number(arena, header, "enter_x", entry.x);
        object_set_number(arena, header, "enter_y", entry.y);
    }
    for (size_t i = 0; i < level->plan->map_properties.count; i++) {
        Field field = level->plan->map_properties.items[i];
        if (!object_field(header, field.key)) {
            object_set(arena, header, field.key, field.value);
        }
    }
    if (!message || !text_starts(message, GENERATED_MARK)) {
        object_set(arena, header, "msg",
                   text_format(arena, GENERATED_MARK "\nLayout: file\n%s", message ? message : ""));
    }
    if (is_designed(level)) {
        object_set(arena, header, "msg", with_goal(level, object_field(header, "msg")));
    }
    return header->fields;
}

Fields header_fields(const Level *level)
{
    return level->plan->edit ? edited_header(level) : generated_header(level);
}

static void write_header(Buffer *text, const Level *level)
{
    static const Archetype MAP = {.name = "map"};
    object_write_open(text, &(Object){.archetype = &MAP, .fields = header_fields(level)});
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

// A whole snippet is copied, but only its text is kept.
static char *add_snippet(char *end, const Snippet *snippet, size_t length)
{
    return (char *)memcpy(end, snippet, sizeof *snippet) + length;
}

static void write_objects(Buffer *text, PlacedList objects, const Snippet *columns,
                          const Snippet *rows)
{
    char *end = buffer_reserve(text, objects.count * SHORT_OBJECT);
    for (size_t i = 0; i < objects.count; i++) {
        // Loads before stores: see docs/performance.md.
        const Placed placed = objects.items[i];
        const Slice kept = object_of(placed.entity)->text;
        const size_t column_length = columns[placed.at.x].length;
        const size_t row_length = rows[placed.at.y].length;
        if (kept.length && kept.length <= SHORT_TEXT) {
            end = (char *)memcpy(end, kept.bytes, SHORT_TEXT) + kept.length;
        } else {
            text->length = (size_t)(end - text->bytes);
            object_write_open(text, object_of(placed.entity));
            end = buffer_reserve(text, (objects.count - i) * SHORT_OBJECT);
        }
        end = add_snippet(end, &columns[placed.at.x], column_length);
        end = add_snippet(end, &rows[placed.at.y], row_length);
    }
    text->length = (size_t)(end - text->bytes);
}

// It must have kept its text too, so that the length of its text is known.
static bool has_one_floor_everywhere(const Level *level)
{
    const PlacedList floors = level->layers[LAYER_FLOOR];
    size_t alike = 0;
    while (alike < floors.count && floors.items[alike].entity == floors.items[0].entity) {
        alike++;
    }
    return alike == (size_t)level->grid.width * (size_t)level->grid.height &&
           object_of(floors.items[0].entity)->text.length;
}

// In the text of a row of equal objects, of which the one at x 0 takes `first_length` bytes.
static void set_last_digit_of_y(char *row, size_t first_length, const Snippet *columns, int width,
                                char digit)
{
    for (int x = 0, first_longer = 1; x < width; first_longer *= 10) {
        const size_t length = first_length + columns[x].length;
        for (; x < min_int(width, first_longer); x++) {
            row += length;
            *(row - strlen("0\nend\n")) = digit;
        }
    }
}

// Such a floor is half of most maps, and nine rows in ten differ from the last in one digit.
static void write_one_floor(Buffer *text, const Level *level, const Snippet *columns,
                            const Snippet *rows)
{
    const size_t width = (size_t)level->grid.width;
    Placed *floors = level->layers[LAYER_FLOOR].items;
    size_t row_length = 0;
    for (int y = 0; y < level->grid.height; y++, floors += width) {
        // Row 0 has no y lines to copy.
        if (y > 1 && y % 10 != 0) {
            char *row = buffer_reserve(text, row_length);
            memcpy(row, row - row_length, row_length);
            set_last_digit_of_y(row, object_of(floors->entity)->text.length + rows[y].length,
                                columns, level->grid.width, (char)('0' + y % 10));
            text->length += row_length;
        } else {
            size_t start = text->length;
            write_objects(text, (PlacedList){floors, width, width}, columns, rows);
            row_length = text->length - start;
        }
    }
}

// Notes where its floor is, if that is the same on every square.
static Slice spell_map(const Level *level, RecurringPart *floor)
{
    Arena *arena = level->arena;
    const Snippet *columns = coordinate_lines(arena, 'x', level->grid.width, "");
    const Snippet *rows = coordinate_lines(arena, 'y', level->grid.height, "end\n");
    Buffer text = {.arena = arena};
    buffer_reserve(&text, estimate_size(level));
    write_header(&text, level);
    for (int layer = 0; layer < LAYERS; layer++) {
        if (layer == LAYER_FLOOR && has_one_floor_everywhere(level)) {
            floor->start = text.length;
            write_one_floor(&text, level, columns, rows);
            floor->length = text.length - floor->start;
        } else {
            write_objects(&text, level->layers[layer], columns, rows);
        }
    }
    return buffer_slice(&text);
}

Slice map_text(const Level *level)
{
    return spell_map(level, &(RecurringPart){0});
}

static void pour_map(const void *source, Arena *scratch, Sink sink)
{
    const Level level = level_in_arena(source, scratch);
    const Snippet *columns = coordinate_lines(scratch, 'x', level.grid.width, "");
    const Snippet *rows = coordinate_lines(scratch, 'y', level.grid.height, "end\n");
    Buffer text = {.arena = scratch};
    write_header(&text, &level);
    for (const PlacedList *all = level.layers; all < level.layers + LAYERS; all++) {
        for (size_t done = 0; done < all->count; done += OBJECTS_AT_A_TIME) {
            size_t left = all->count - done;
            size_t count = left < OBJECTS_AT_A_TIME ? left : OBJECTS_AT_A_TIME;
            write_objects(&text, (PlacedList){all->items + done, count, count}, columns, rows);
            sink.take(sink.context, buffer_slice(&text));
            text.length = 0;
        }
    }
}

static void write_map(const Level *level, Output *output)
{
    Arena *arena = level->arena;
    File file = {text_format(arena, "maps%s", level->plan->path), slice_of("")};
    if (estimate_size(level) <= LARGEST_HELD_MAP) {
        RecurringPart floor = {.path = file.path};
        file.content = spell_map(level, &floor);
        output->recurring = level->plan->parent ? output->recurring : floor; // the larger level's
    } else {
        StreamedFile streamed = {file.path, 0, pour_map, level};
        pour_file(arena, &streamed, (Sink){count_bytes, &streamed.size});
        PUSH(arena, output->streamed, streamed);
    }
    PUSH(arena, output->files, file);
}

const Format CROSSFIRE_FORMAT = {
    .name = "crossfire", .is_native = true, .ships_patches = true, .write_level = write_map};
