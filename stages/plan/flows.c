#include "stages/plan/flows.h"

#include "core/numbers.h"
#include "flow/check.h"
#include "flow/measure.h"
#include "flow/parse.h"
#include "input/style_shelf.h"
#include "stages/flow/flow_layout.h"
#include "stages/flow/templates.h"
#include "stages/plan/rooms.h"
#include "stages/plan/style_names.h"

// What a flow's file is loaded as.
typedef struct {
    Flow *flow;    // NULL if it cannot be read
    bool is_whole; // all that it names was found
    bool is_checked, is_sound;
} FlowFile;

static FlowFile *read_flow(Assets *assets, StyleFile *file);

static StyleFile *find_named(Assets *assets, StyleKind kind, const char *name, Source source)
{
    Arena *arena = assets->log->arena;
    StyleFile *file = shelf_find(assets, text_format(arena, "%s/%s", style_folder(kind), name), 0);
    if (!file) {
        log_error(assets->log, source, "unknown %s '%.*s'%s",
                  kind == STYLE_FLOW ? "flow" : "template", QUOTED(slice_of(name)),
                  text_suggestion(arena, name, assets->style_names[kind]));
    }
    return file;
}

static const char *if_lacking(const Assets *assets, const char *role)
{
    return strings_have(assets->lacking_roles, role) ? role : NULL;
}

static const char *role_lacking_on(const Assets *assets, const Flow *flow, const FlowLink *link)
{
    const char *role = link->is_one_way ? if_lacking(assets, "oneway") : NULL;
    for (size_t i = 0; !role && i < link->barriers.count; i++) {
        bool is_gate = flow->openers.items[link->barriers.items[i]].kind == OPENER_LEVER;
        role = if_lacking(assets, is_gate ? "gate" : "locked_door");
    }
    return !role && link->is_hidden && !link->barriers.count ? if_lacking(assets, "door") : role;
}

// A role that the flow's own rooms and links need and the kit lacks, or NULL.
static const char *lacking_role(const Assets *assets, const Flow *flow, Source *source)
{
    const char *role = NULL;
    for (size_t i = 0; !role && i < flow->pickups.count; i++) {
        Pickup pickup = flow->pickups.items[i];
        bool is_lever = flow->openers.items[pickup.opener].kind == OPENER_LEVER;
        role = if_lacking(assets, is_lever ? "lever" : "key");
        *source = flow->rooms.items[pickup.room].source;
    }
    for (size_t i = 0; !role && i < flow->links.count; i++) {
        role = role_lacking_on(assets, flow, &flow->links.items[i]);
        *source = flow->links.items[i].source;
    }
    return role;
}

// A built-in flow leaves out the parts that a kit has no tiles for.
static bool load_parts(Assets *assets, FlowLink *link, bool is_built_in)
{
    Arena *arena = assets->log->arena;
    const Strings names = link->part_names;
    link->part_names = (Strings){0};
    bool is_whole = true;
    for (size_t i = 0; i < names.count; i++) {
        StyleFile *file = find_named(assets, STYLE_FLOW, names.items[i], link->source);
        Flow *part = file ? read_flow(assets, file)->flow : NULL;
        is_whole = is_whole && part;
        if (part && !(is_built_in && lacking_role(assets, part, &(Source){0}))) {
            PUSH(arena, link->parts, part);
            PUSH(arena, link->part_names, part->name);
        }
    }
    return is_whole;
}

static const RoomTemplate *template_of(Assets *assets, const HandMadeRoom *room)
{
    RoomTemplate *template = table_get(&assets->room_templates, slice_of(room->name));
    if (!template) {
        template = make_template(assets->log->arena, room);
        table_put(assets->log->arena, &assets->room_templates, room->name, template);
    }
    return template;
}

static bool load_named_templates(Assets *assets, FlowRoom *room)
{
    for (size_t i = 0; i < room->template_names.count; i++) {
        const char *name = room->template_names.items[i];
        if (text_equal(name, "none") && room->template_names.count == 1) {
            break;
        }
        StyleFile *file = find_named(assets, STYLE_ROOM, name, room->source);
        const HandMadeRoom *loaded = file ? load_room(assets, file) : NULL;
        if (!loaded) {
            return file &&
                   log_error(assets->log, room->source,
                             "template %s cannot be used; mend what is said of its file", name);
        }
        const RoomTemplate *template = template_of(assets, loaded);
        PUSH(assets->log->arena, room->templates, template);
    }
    return true;
}

// Only a kit's rooms have purposes.
static void load_templates_by_purpose(Assets *assets, Flow *flow, bool is_built_in)
{
    HandMadeRooms all = assets->game->kit ? load_all_rooms(assets) : (HandMadeRooms){0};
    for (FlowRoom *room = flow->rooms.items; room != LIST_END(flow->rooms); room++) {
        for (size_t i = 0; room->purpose && !room->template_names.count && i < all.count; i++) {
            const char *purpose = all.items[i]->purpose;
            if (purpose && all.items[i]->weight &&
                text_equal(text_lower(assets->log->arena, slice_of(purpose)), room->purpose)) {
                const RoomTemplate *template = template_of(assets, all.items[i]);
                PUSH(assets->log->arena, room->templates, template);
                room->may_be_generated = is_built_in;
            }
        }
    }
}

// The file counts as read before its parts are, since it may be among them.
static FlowFile *read_flow(Assets *assets, StyleFile *file)
{
    FlowFile *read = table_get(&assets->flows, slice_of(file->name));
    if (read) {
        return read;
    }
    read = NEW(assets->log->arena, FlowFile);
    table_put(assets->log->arena, &assets->flows, file->name, read);
    const char *label;
    if (shelf_read(assets, file, &label)) {
        read->flow = flow_parse(assets->log, strchr(file->name, '/') + 1, label, file->content);
    }
    Flow *flow = read->flow;
    if (!flow) {
        return read;
    }
    read->is_whole = true;
    for (size_t i = 0; i < flow->links.count; i++) {
        read->is_whole &=
            load_parts(assets, &flow->links.items[i], file->provenance == FROM_BUILT_IN);
    }
    for (size_t i = 0; i < flow->rooms.count; i++) {
        read->is_whole &= load_named_templates(assets, &flow->rooms.items[i]);
    }
    load_templates_by_purpose(assets, flow, file->provenance == FROM_BUILT_IN);
    return read;
}

// Each template that a room names must serve, and one at least of those of its purpose.
static bool check_doorways(Log *log, const Flow *flow, int number)
{
    const FlowRoom *room = &flow->rooms.items[number];
    if (!room->templates.count || room->may_be_generated) {
        return true;
    }
    bool is_named = room->template_names.count > 0;
    const RoomTemplate *telling = room->templates.items[0];
    for (size_t i = 1; i < room->templates.count; i++) {
        const RoomTemplate *other = room->templates.items[i];
        telling = (other->doorways < telling->doorways) == is_named ? other : telling;
    }
    int links = most_links_at(log->arena, flow, number);
    return links <= telling->doorways ||
           log_error(
               log, room->source,
               "template %s has too few doorways for room %s: it has %d, and the room can "
               "have %d link%s%s",
               telling->room->name, room->name, telling->doorways, links, plural(links),
               is_named
                   ? ""
                   : text_format(
                         log->arena,
                         "; no room of the purpose %s has more, so add one, or write template=none",
                         room->purpose));
}

// The ends of a nested flow are rooms of the flow round it.
static bool check_furnishing(Assets *assets, const Flow *flow, bool is_nested)
{
    Source source;
    const char *role = lacking_role(assets, flow, &source);
    bool is_sound =
        !role || log_error(assets->log, source,
                           "this needs the role %s, and no tile of the kit has it", role);
    for (int i = 0; i < (int)flow->rooms.count; i++) {
        if (!is_nested || (i != flow->entrance && i != flow->exit)) {
            is_sound &= check_doorways(assets->log, flow, i);
        }
    }
    return is_sound;
}

static bool check_whole_flow(Assets *assets, Flow *flow)
{
    Arena *arena = assets->log->arena;
    Flows family = flow_family(arena, flow);
    for (size_t i = 0; i < family.count; i++) {
        const char *name =
            text_format(arena, "%s/%s", style_folder(STYLE_FLOW), family.items[i]->name);
        const FlowFile *member = table_get(&assets->flows, slice_of(name));
        if (!member->is_whole) {
            return false;
        }
    }
    bool is_sound = flow_check(assets->log, flow);
    for (size_t i = 0; i < family.count; i++) {
        is_sound &= check_furnishing(assets, family.items[i], i > 0);
    }
    return is_sound;
}

const Flow *load_flow(Assets *assets, StyleFile *file)
{
    FlowFile *read = read_flow(assets, file);
    if (read->flow && !read->is_checked) {
        read->is_checked = true;
        read->is_sound = check_whole_flow(assets, read->flow);
    }
    return read->is_sound ? read->flow : NULL;
}

// Of two [level] sections, only the last is known to cover no other level.
static bool is_narrower(const Choices *choices, const Setting *one, const Setting *other)
{
    int last_section = choices->source.line;
    return one->section > other->section ||
           (one->section == SCOPE_LEVEL && one->source.line > last_section &&
            other->source.line < last_section);
}

const char *choose_flow_name(const Choices *choices)
{
    const Setting *flows = choices->view->of[KEY_FLOW];
    const Setting *layouts = choices->view->of[KEY_LAYOUTSTYLE];
    if (!flows || (layouts && is_narrower(choices, layouts, flows))) {
        return NULL;
    }
    // All are checked, whichever the seed draws.
    for (size_t i = 0; choices->is_new_view && i < flows->words.count; i++) {
        const char *name = flows->words.items[i];
        if (!text_equal(name, "none")) {
            load_flow(choices->plan->assets, find_style(choices, STYLE_FLOW, "", name, 0));
        }
    }
    if (layouts && !is_narrower(choices, flows, layouts) && !strings_have(flows->words, "none")) {
        log_warning(choices->log, layouts->source,
                    "layoutstyle is ignored: a flow is set beside it");
    }
    const char *name = choose_word(choices, KEY_FLOW);
    return text_equal(name, "none") ? NULL : name;
}

void give_flow(const Choices *choices, const char *name, Shape *shape)
{
    Assets *assets = choices->plan->assets;
    shape->flow = load_flow(assets, find_style(choices, STYLE_FLOW, "", name, 0));
    shape->flow_room = shape->room ? template_of(assets, shape->room) : NULL;
    shape->size_source = source_of(choices, shape->width ? KEY_XSIZE : KEY_YSIZE);
}

int likely_area(const Shape *shape)
{
    if (!shape->flow || (shape->width && shape->height)) {
        return shape->width * shape->height;
    }
    int wanted = is_endless(shape->flow) ? shape_setting(shape, KEY_ROOM_COUNT) : 0;
    return SQUARES_PER_ROOM *
           min_int(wanted ? wanted : shape->flow->level_rooms.high, MOST_FLOW_ROOMS);
}
