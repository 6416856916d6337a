#include "kit/styles.h"

#include "input/placement.h"
#include "input/style_shelf.h"
#include "kit/properties.h"

// Where each role's entities go on the shelf.
static const struct {
    KitRole role;
    StyleKind kind;
    const char *subfolder;
} SHELVED[] = {
    {KIT_FLOOR, STYLE_FLOOR, ""},
    {KIT_WALL, STYLE_WALL, ""},
    {KIT_DOOR, STYLE_DOOR, ""},
    {KIT_STAIRS_UP, STYLE_EXIT, "up/"},
    {KIT_STAIRS_DOWN, STYLE_EXIT, "down/"},
    {KIT_MONSTER, STYLE_MONSTER, ""},
    {KIT_DECOR, STYLE_DECOR, ""},
    {KIT_CHEST, STYLE_CHEST, ""},
    {KIT_ITEM, STYLE_TREASURE, ""},
    {KIT_TRAP, STYLE_TRAP, ""},
    {KIT_TERRAIN, STYLE_TERRAIN, ""},
};

static Candidates candidates_of(Arena *arena, KitEntities entities)
{
    Candidates candidates = {0};
    for (size_t i = 0; i < entities.count; i++) {
        PUSH(arena, candidates,
             (Candidate){&entities.items[i]->entity, 1, .source = entities.items[i]->source});
    }
    return candidates;
}

static void offer(Assets *assets, const char *name, KitEntities entities, bool only_by_name)
{
    Arena *arena = assets->log->arena;
    StyleFile file = {.name = name,
                      .path = name,
                      .label = assets->team.kit,
                      .provenance = FROM_KIT,
                      .candidates = candidates_of(arena, entities),
                      .only_by_name = only_by_name};
    if (entities.count && !shelf_find(assets, name, 0)) {
        shelf_add(assets, &file);
    }
}

static bool has_list(const Assets *assets, StyleKind kind)
{
    for (size_t i = 0; i < assets->styles.count; i++) {
        const StyleFile *file = assets->styles.items[i];
        if (style_file_kind(file) == kind && !file->candidates.count) {
            return true;
        }
    }
    return false;
}

// Steps and cliffs belong to landscapes alone.
static KitEntities without_relief(const Assets *assets, KitEntities entities)
{
    KitEntities others = {0};
    for (size_t i = 0; i < entities.count; i++) {
        const Entity *entity = &entities.items[i]->entity;
        if (entity != assets->game->props.steps && entity != assets->game->props.cliff) {
            PUSH(assets->log->arena, others, entities.items[i]);
        }
    }
    return others.count || !entities.count || entities.items[0]->role != KIT_WALL ? others
                                                                                  : entities;
}

// Each entity is a style by itself, and `all` has every one of a role.
static void offer_entities(const Kit *kit)
{
    Assets *assets = kit->assets;
    Arena *arena = assets->log->arena;
    for (size_t row = 0; row < COUNT_OF(SHELVED); row++) {
        KitEntities entities = kit->by_role[SHELVED[row].role];
        const char *folder =
            text_format(arena, "%s/%s", style_folder(SHELVED[row].kind), SHELVED[row].subfolder);
        offer(assets, text_format(arena, "%sall", folder), without_relief(assets, entities),
              has_list(assets, SHELVED[row].kind));
        for (size_t i = 0; i < entities.count; i++) {
            const char *name = text_lower(arena, slice_of(entities.items[i]->entity.kind));
            if (!strpbrk(name, "/ \t,")) {
                offer(assets, text_format(arena, "%s%s", folder, name),
                      (KitEntities){&entities.items[i], 1, 1}, true);
            }
        }
    }
    assets->bridges = candidates_of(arena, kit->by_role[KIT_BRIDGE]);
    if (assets->game->props.fountain) {
        offer(assets, "misc/fountains", kit->by_role[KIT_ITEM], true);
    }
}

bool stock_kit_styles(Assets *assets)
{
    Kit *kit = kit_of(assets);
    Log *log = assets->log;
    size_t errors = log->errors;
    for (size_t i = 0; i < kit->paths.count; i++) {
        Slice content;
        const char *path = kit->paths.items[i];
        if (shelf_takes(assets, path) && kit_file(kit, path, &content)) {
            shelf_add_file(assets, FROM_KIT, path, content);
        }
    }
    for (size_t i = 0; i < kit->rooms.count; i++) {
        const TmxMap *map = kit->rooms.items[i].map;
        StyleFile file = {
            .name = path_join(log->arena, style_folder(STYLE_ROOM), kit->rooms.items[i].name),
            .path = map->path,
            .label = map->source.file,
            .provenance = FROM_KIT};
        kit_file(kit, map->path, &file.content);
        shelf_add(assets, &file);
    }
    offer_entities(kit);
    return log->errors == errors;
}

// A field keeps the type that the tile gives it. A new one is an int or a bool if it reads as one.
static TmxProperty typed_field(Log *log, Source source, const Entity *entity, Field field)
{
    TmxProperty property = {
        .source = source, .name = field.key, .custom_type = "", .text = field.value};
    bool is_bool = text_equal(field.value, "true") || text_equal(field.value, "false");
    bool is_int = slice_to_int(slice_of(field.value), &property.number);
    property.type = is_bool ? TMX_BOOL : is_int ? TMX_INT : TMX_STRING;
    for (size_t i = 0; i < entity->properties.count; i++) {
        const TmxProperty *earlier = entity->properties.items[i].typed;
        if (text_equal(earlier->name, field.key)) {
            property.type = earlier->type;
            property.custom_type = earlier->custom_type;
        }
    }
    if (property.type == TMX_BOOL) {
        property.number = property_switch(log, &property);
        property.text = property.number ? "true" : "false";
    } else if (property.type == TMX_INT) {
        property.number = property_number(log, &property, INT32_MIN, INT32_MAX);
        property.text = decimal_text(log->arena, property.number * DECIMAL_UNIT);
    } else if (property.type == TMX_FLOAT &&
               decimal_parse(slice_of(field.value), &property.number)) {
        property.text = decimal_text(log->arena, property.number);
    } else if (property.type != TMX_STRING) {
        log_error(log, source, "%s cannot be '%.*s': its type in Tiled is %s", field.key,
                  QUOTED(slice_of(field.value)), TMX_TYPE_NAMES[property.type]);
    }
    return property;
}

// Every square of a kind has the same tile in a Tiled map, whichever list it was drawn from.
static void warn_of_fields_on_tiles(Log *log, const Entity *entity, TmxProperties properties)
{
    for (size_t i = 0; is_ground(entity) && i < properties.count; i++) {
        const TmxProperty *property = &properties.items[i];
        if (!is_placement_key(property->name) && !text_equal(property->name, "blocks")) {
            log_warning(log, property->source,
                        "%s will be in no Tiled map, where %s is a tile; set it in the tileset",
                        property->name, entity->kind);
        }
    }
}

static void hand_over(Log *log, Source source, Entity *holder, const Entity *held)
{
    if (holder->role != ROLE_MONSTER && holder->role != ROLE_CHEST) {
        log_error(log, source, "%s cannot hold anything: only monsters and chests can",
                  holder->kind);
    } else if (held->role != ROLE_ITEM) {
        log_error(log, source, "%s cannot be carried: its role is not item", held->kind);
    }
    PUSH(log->arena, holder->contents, held);
}

void *kit_typed_entry(Assets *assets, Source source, Slice kind, Fields fields, void *holder)
{
    Log *log = assets->log;
    const KitEntity *named = kit_entity_named(kit_of(assets), source, kind);
    Entity *entity = NEW(log->arena, Entity);
    *entity = named ? named->entity : (Entity){.role = ROLE_MONSTER, .kind = "?"};
    entity->entry = entity;
    TmxProperties properties = {0};
    for (size_t i = 0; named && i < fields.count; i++) {
        if (text_equal(fields.items[i].key, "name")) {
            entity->name = fields.items[i].value;
        } else {
            PUSH(log->arena, properties, typed_field(log, source, entity, fields.items[i]));
        }
    }
    give_properties(log, entity, properties);
    warn_of_fields_on_tiles(log, entity, properties);
    if (named && holder) {
        hand_over(log, source, holder, entity);
    }
    return entity;
}

static bool suits(StyleKind kind, const KitEntity *own, const Entity *entity)
{
    bool is_small = entity_squares(entity) == 1;
    bool blocks = entity_has(entity, ENTITY_BLOCKS);
    if (kind == STYLE_ORNAMENT) {
        return own->role == KIT_DECOR && is_small && !blocks;
    }
    if (own->role == KIT_BRIDGE) {
        return kind == STYLE_TERRAIN;
    }
    // Columns and fountains are among the walls of an ornament style.
    if (kind == STYLE_WALL && own->role == KIT_DECOR) {
        return is_small && blocks;
    }
    for (size_t row = 0; row < COUNT_OF(SHELVED); row++) {
        if (SHELVED[row].role == own->role &&
            SHELVED[row].kind == (kind == STYLE_MISC ? STYLE_TREASURE : kind)) {
            return true;
        }
    }
    return false;
}

Fitted fit_kit_entity(Assets *assets, StyleKind kind, Candidate *candidate, bool strict)
{
    (void)strict; // nothing is mended
    Arena *arena = assets->log->arena;
    const Entity *entity = candidate->form;
    const KitEntity *own =
        kit_entity_named(kit_of(assets), candidate->source, slice_of(entity->kind));
    if (!suits(kind, own, entity)) {
        return (Fitted){.objection = text_format(
                            arena, "%s cannot be %s: its role is %s%s", entity->kind,
                            ENTRY_NOUNS[kind], KIT_ROLE_MEANINGS[own->role].name,
                            kind == STYLE_ORNAMENT
                                ? ", and an ornament is decor of one square that does not block"
                                : "")};
    }
    return (Fitted){
        entity, .placement = entity->placement,
        .identity = slice_of(text_format(arena, "%d %s", candidate->source.line, entity->kind))};
}
