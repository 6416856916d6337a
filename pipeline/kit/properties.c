#include "kit/properties.h"

#include "core/bounds.h"
#include "input/placement.h"

#include <strings.h>

enum { LARGEST_FOOTPRINT = 16, MOST_THREAT = 1000000000 };

static const char *const BAKERS_PROPERTIES[] = {
    "archetype", "square_x", "square_y", "holder",   "way",     "target_map", "target_file",
    "target_x",  "target_y", "locked",   "contents", "trapped", "seal",       "sole_way"};

bool is_bakers_property(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(BAKERS_PROPERTIES); i++) {
        if (text_equal(BAKERS_PROPERTIES[i], name)) {
            return true;
        }
    }
    return false;
}

static bool is_named(const TmxProperty *property, const char *name)
{
    Slice own = slice_trim(slice_of(property->name));
    return own.length == strlen(name) && strncasecmp(own.bytes, name, own.length) == 0;
}

const TmxProperty *property_named(TmxProperties properties, const char *name)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (is_named(&properties.items[i], name) && *properties.items[i].text) {
            return &properties.items[i];
        }
    }
    return NULL;
}

const char *property_word(Arena *arena, const TmxProperty *property)
{
    return property ? text_lower(arena, slice_trim(slice_of(property->text))) : NULL;
}

int property_choice(Log *log, const TmxProperty *property, Strings words)
{
    const char *word = property_word(log->arena, property);
    for (size_t i = 0; i < words.count; i++) {
        if (text_equal(word, words.items[i])) {
            return (int)i;
        }
    }
    log_error(log, property->source, "%s cannot be '%.*s'%s", property->name,
              QUOTED(slice_of(property->text)), text_suggestion(log->arena, word, words));
    return -1;
}

bool property_switch(Log *log, const TmxProperty *property)
{
    const char *words[] = {"true", "false", "yes", "no", "1", "0"};
    return property &&
           property_choice(log, property, (Strings){words, COUNT_OF(words), 0}) % 2 == 0;
}

int property_number(Log *log, const TmxProperty *property, int low, int high)
{
    Decimal value;
    if (!decimal_parse(slice_trim(slice_of(property->text)), &value) || value % DECIMAL_UNIT ||
        value < low * DECIMAL_UNIT || value > high * DECIMAL_UNIT) {
        log_error(log, property->source, "%s cannot be '%.*s': it is a whole number from %d to %d",
                  property->name, QUOTED(slice_of(property->text)), low, high);
        return low;
    }
    return (int)(value / DECIMAL_UNIT);
}

static void read_threat_and_placement(Log *log, Entity *entity, TmxProperties properties)
{
    const TmxProperty *threat = property_named(properties, "threat");
    if (threat) {
        entity->threat = property_number(log, threat, 0, MOST_THREAT);
    }
    for (size_t i = 0; i < properties.count; i++) {
        const TmxProperty *property = &properties.items[i];
        Field field = {text_copy(log->arena, slice_trim(slice_of(property->name))), property->text,
                       property};
        read_placement(log, property->source, (Fields){&field, 1, 1}, &entity->placement);
    }
}

static void read_blocks(Log *log, Entity *entity, const TmxProperty *property)
{
    bool blocks = property_switch(log, property);
    if (entity->role == ROLE_DECOR || entity->role == ROLE_TERRAIN) {
        entity->flags =
            blocks ? entity->flags | ENTITY_BLOCKS : entity->flags & ~(unsigned)ENTITY_BLOCKS;
    } else if (entity->role != ROLE_MONSTER && blocks != entity_has(entity, ENTITY_BLOCKS)) {
        log_warning(log, property->source,
                    "blocks is passed on, but levels are proven without it: it counts only for "
                    "decor and terrain");
    }
}

static int read_side(Log *log, const Entity *entity, const TmxProperty *property, int unset)
{
    int side = property ? property_number(log, property, 1, LARGEST_FOOTPRINT) : unset;
    if (property && side > 1 && entity->role != ROLE_MONSTER && entity->role != ROLE_DECOR) {
        log_error(log, property->source,
                  "%s must be 1 here: only monsters and decor can cover more than a square",
                  property->name);
    }
    return side;
}

void read_footprint(Log *log, Entity *entity, TmxProperties properties)
{
    Box box = placed_box((Placed){entity, {0, 0}});
    int wide = read_side(log, entity, property_named(properties, "squares_wide"), box.right + 1);
    int high = read_side(log, entity, property_named(properties, "squares_high"), box.bottom + 1);
    entity->parts = (Parts){0};
    for (int part = 1; part < wide * high; part++) {
        PUSH(log->arena, entity->parts,
             (Part){{part % wide, part / wide}, entity_has(entity, ENTITY_BLOCKS)});
    }
}

static void read_text(TmxProperties properties, const char *name, const char **text)
{
    const TmxProperty *property = property_named(properties, name);
    *text = property ? property->text : *text;
}

static void read_flag(Log *log, Entity *entity, const TmxProperty *property, unsigned flag)
{
    if (property) {
        entity->flags =
            property_switch(log, property) ? entity->flags | flag : entity->flags & ~flag;
    }
}

// What a room's own locks and signs are given, by the names that a baked map has for them.
void read_workings(Log *log, Entity *entity, TmxProperties properties)
{
    read_text(properties, "message", &entity->message);
    if (entity->role == ROLE_KEY || entity->role == ROLE_CHEST ||
        entity_has(entity, ENTITY_LOCKED)) {
        read_text(properties, "lock_code", &entity->lock);
    }
    if (entity->role == ROLE_KEY || entity_has(entity, ENTITY_LOCKED)) {
        read_flag(log, entity, property_named(properties, "keeps_key"), ENTITY_KEEPS_KEY);
    }
    if (entity->role == ROLE_LEVER || entity->role == ROLE_GATE) {
        read_text(properties, "wire", &entity->wire);
    }
    const TmxProperty *direction = property_named(properties, "direction");
    if (entity->role == ROLE_ONEWAY && direction) {
        const char *names[DIRECTION_COUNT - 1];
        memcpy(names, &DIRECTION_NAMES[DIRECTION_NORTH], sizeof names);
        entity->direction =
            (Direction)(1 + property_choice(log, direction, (Strings){names, COUNT_OF(names), 0}));
    }
    if (entity->role == ROLE_DOOR) {
        read_flag(log, entity, property_named(properties, "hidden"), ENTITY_HIDDEN);
    }
}

static void put_field(Arena *arena, Fields *fields, const TmxProperty *property)
{
    Field field = {property->name, property->text, property};
    for (size_t i = 0; i < fields->count; i++) {
        if (text_equal(fields->items[i].key, field.key)) {
            fields->items[i] = field;
            return;
        }
    }
    PUSH(arena, *fields, field);
}

void give_properties(Log *log, Entity *entity, TmxProperties properties)
{
    COPY_ITEMS(log->arena, entity->properties);
    for (size_t i = 0; i < properties.count; i++) {
        if (is_bakers_property(properties.items[i].name)) {
            log_warning(log, properties.items[i].source,
                        "the baker writes a property '%s' itself, so yours may be lost; rename it",
                        properties.items[i].name);
        }
        put_field(log->arena, &entity->properties, &properties.items[i]);
        if (entity->properties.count > MAX_ENTITY_PROPERTIES) {
            log_error(log, properties.items[i].source,
                      "%s has more than the limit of %d properties", entity->kind,
                      MAX_ENTITY_PROPERTIES);
            return;
        }
    }
    const TmxProperty *blocks = property_named(properties, "blocks");
    if (blocks) {
        read_blocks(log, entity, blocks);
    }
    read_footprint(log, entity, properties);
    read_threat_and_placement(log, entity, properties);
    read_workings(log, entity, properties);
}
