// The styles command: the styles at hand, and what is in them.
#include "input/style_shelf.h"
#include "kit/kit.h"
#include "run/listing.h"
#include "run/project.h"
#include "stages/layout/layout.h"
#include "stages/plan/flows.h"
#include "stages/plan/rooms.h"

// "floor" for "floorstyles".
static const char *kind_name(Arena *arena, StyleKind kind)
{
    const char *folder = style_folder(kind);
    if (!text_ends(folder, "styles")) {
        return kind == STYLE_ROOM ? "room" : kind == STYLE_FLOW ? "flow" : folder;
    }
    return text_copy(arena, (Slice){folder, strlen(folder) - strlen("styles")});
}

static bool is_wanted(Command *command, const char *kind)
{
    const char *wanted = command->arguments[0];
    if (!wanted) {
        return true;
    }
    wanted = text_lower(command->arena, slice_of(wanted));
    const char *ending = text_starts(wanted, kind) ? wanted + strlen(kind) : "?";
    return !*ending || text_equal(ending, "s") || text_equal(ending, "style") ||
           text_equal(ending, "styles");
}

static const char *provenance_name(const StyleFile *file)
{
    static const char *const NAMES[] = {[FROM_BUILT_IN] = "built-in",
                                        [FROM_GAME] = "game",
                                        [FROM_KIT] = "kit",
                                        [FROM_TEAM] = "team"};
    return NAMES[file->provenance];
}

// One file's contents, gathered as text and as JSON.
typedef struct {
    const char *kind;
    const StyleFile *file;
    Buffer text;
    json_t **entries;
} Description;

static const char *short_name(const StyleFile *file)
{
    return strchr(file->name, '/') + 1;
}

static Description describe_file(Listing *listing, const char *kind, const StyleFile *file)
{
    Description description = {
        kind, file, {.arena = listing->scratch}, json_holder(listing->scratch)};
    *description.entries = json_array();
    buffer_format(&description.text, "%s %s (%s)\n", kind, short_name(file), provenance_name(file));
    return description;
}

static void describe_entry(Description *description, const char *text, json_t *json)
{
    *description->entries = json_appended(*description->entries, json);
    add_wrapped(&description->text, text_format(description->text.arena, "%s,", text), 4);
}

static bool print_description(Listing *listing, Description *description)
{
    Buffer *text = &description->text;
    text->length -= text->bytes[text->length - 1] == ',' ? 1 : 0;
    buffer_add_char(text, '\n');
    if (!listing->as_json) {
        return listing_add_text(listing, text);
    }
    const StyleFile *file = description->file;
    return listing_add_json(listing,
                            json_pack("{ss so ss sO}", "kind", description->kind, "name",
                                      json_of_text(listing->scratch, short_name(file)), "from",
                                      provenance_name(file), "entries", *description->entries));
}

static void describe_objects(Description *description, const Style *style)
{
    Arena *arena = description->text.arena;
    for (size_t i = 0; i < style->entries.count; i++) {
        const Entry *entry = &style->entries.items[i];
        const char *archetype = entry->entity->kind;
        const char *called = field_value(entry->entity->properties, "name");
        const char *text =
            text_format(arena, "%d %s%s%s%s", entry->weight, archetype, called ? " \"" : "",
                        called ? called : "", called ? "\"" : "");
        json_t *json = json_pack("{si so}", "weight", entry->weight, "archetype",
                                 json_of_text(arena, archetype));
        describe_entry(description, text,
                       called ? json_with(json, "name", json_of_text(arena, called)) : json);
    }
}

static bool print_contents(Listing *listing, const char *kind, const StyleFile *file,
                           const Style *style)
{
    Description description = describe_file(listing, kind, file);
    describe_objects(&description, style);
    return print_description(listing, &description);
}

static bool print_names(Listing *listing, const char *kind, Strings names)
{
    if (listing->as_json) {
        bool printed = true;
        for (size_t i = 0; printed && i < names.count; i++) {
            printed =
                listing_add_json(listing, json_pack("{ss ss ss s[]}", "kind", kind, "name",
                                                    names.items[i], "from", "built-in", "entries"));
        }
        return printed;
    }
    Buffer text = {.arena = listing->scratch};
    buffer_format(&text, "%s\n", kind);
    for (size_t i = 0; i < names.count; i++) {
        add_wrapped(&text, names.items[i], 4);
    }
    buffer_add_char(&text, '\n');
    return listing_add_text(listing, &text);
}

// A room is listed with its size, and one that cannot be used is left out with a warning.
static bool print_room(Listing *listing, const StyleFile *file, const HandMadeRoom *room)
{
    if (listing->as_json) {
        return listing_add_json(listing, json_pack("{ss so ss si si s[]}", "kind", "room", "name",
                                                   json_of_text(listing->scratch, room->name),
                                                   "from", provenance_name(file), "width",
                                                   room->width, "height", room->height, "entries"));
    }
    Buffer text = {.arena = listing->scratch};
    buffer_format(&text, "room %s (%s): %dx%d\n", room->name, provenance_name(file), room->width,
                  room->height);
    return listing_add_text(listing, &text);
}

static bool print_templates(Listing *listing, const StyleFile *file, const Templates *templates)
{
    Description description = describe_file(listing, "patch", file);
    for (size_t i = 0; i < templates->count; i++) {
        const Template *template = &templates->items[i];
        const char *rows = template_text(listing->scratch, template);
        describe_entry(&description, text_format(listing->scratch, "%d %s", template->weight, rows),
                       json_pack("{si ss}", "weight", template->weight, "template", rows));
    }
    return print_description(listing, &description);
}

static bool print_ornaments(Listing *listing, const StyleFile *file, const Ornaments *ornaments)
{
    Description description = describe_file(listing, "ornament", file);
    for (int situation = 0; situation < SITUATIONS; situation++) {
        const Rule *rule = &ornaments->rules[situation];
        if (!rule->percent) {
            continue;
        }
        const char *name = SITUATION_NAMES[situation];
        const char *heading = text_format(listing->scratch, "[%s %d%%]", name, rule->percent);
        Description objects = {.text = description.text, .entries = json_holder(listing->scratch)};
        *objects.entries = json_array();
        add_wrapped(&objects.text, heading, 4);
        if (rule->style) {
            describe_objects(&objects, rule->style);
        }
        description.text = objects.text;
        *description.entries = json_appended(*description.entries,
                                             json_pack("{ss si sO}", "situation", name, "percent",
                                                       rule->percent, "entries", *objects.entries));
    }
    return print_description(listing, &description);
}

static bool print_quest_names(Listing *listing, const StyleFile *file, const QuestStyle *quest)
{
    Description description = describe_file(listing, "quest", file);
    for (size_t i = 0; i < quest->keys.count + quest->bosses.count; i++) {
        bool is_key = i < quest->keys.count;
        const char *name =
            is_key ? quest->keys.items[i] : quest->bosses.items[i - quest->keys.count];
        describe_entry(&description, name, json_pack("{ss}", is_key ? "key" : "boss", name));
    }
    return print_description(listing, &description);
}

static bool print_inheritance(Listing *listing, const StyleFile *file, const Inheritance *table)
{
    Arena *arena = listing->scratch;
    Description description = describe_file(listing, "inheritance", file);
    for (size_t i = 0; i < table->count; i++) {
        const InheritanceRule *rule = &table->items[i];
        const char *header =
            rule->kind == MATCH_EXIT
                ? text_format(arena, "[exit %s]", text_join(arena, rule->patterns, " "))
                : text_format(arena, "[%s %lld..%lld]",
                              rule->kind == MATCH_SQUARES ? "squares" : "difficulty",
                              (long long)rule->low, (long long)rule->high);
        Buffer keys = {.arena = arena};
        section_write(&keys, &rule->section);
        describe_entry(&description, header,
                       json_pack("{ss ss}", "when", header, "keys", buffer_string(&keys)));
    }
    return print_description(listing, &description);
}

// With its text as it is, for a team to copy.
static bool print_flow(Listing *listing, const StyleFile *file)
{
    Arena *arena = listing->scratch;
    const char *content = text_copy(arena, file->content);
    if (listing->as_json) {
        return listing_add_json(listing, json_pack("{ss so ss so s[]}", "kind", "flow", "name",
                                                   json_of_text(arena, short_name(file)), "from",
                                                   provenance_name(file), "text",
                                                   json_of_text(arena, content), "entries"));
    }
    Buffer text = {.arena = arena};
    buffer_format(&text, "flow %s (%s)\n", short_name(file), provenance_name(file));
    Slice rest = file->content;
    for (Slice line; slice_line(&rest, &line);) {
        line = slice_trim(line);
        buffer_format(&text, "%s%s\n", line.length ? "    " : "",
                      text_printable(arena, text_copy(arena, line)));
    }
    buffer_add_char(&text, '\n');
    return listing_add_text(listing, &text);
}

static bool print_file(Listing *listing, Assets *assets, StyleKind kind, StyleFile *file)
{
    if (!shelf_is_usable(assets, assets->log, file)) {
        return true;
    }
    if (kind == STYLE_ROOM) {
        const HandMadeRoom *room = load_room(assets, file);
        return !room || print_room(listing, file, room);
    }
    if (kind == STYLE_QUEST) {
        const QuestStyle *quest = shelf_load_quest(assets, file);
        return !quest || print_quest_names(listing, file, quest);
    }
    if (kind == STYLE_FLOW) {
        return !load_flow(assets, file) || print_flow(listing, file);
    }
    if (kind == STYLE_INHERITANCE) {
        const Inheritance *table = shelf_load_inheritance(assets, file);
        return !table || print_inheritance(listing, file, table);
    }
    if (kind == STYLE_PATCH) {
        const Templates *templates = shelf_load_templates(assets, file);
        return !templates || print_templates(listing, file, templates);
    }
    if (kind == STYLE_ORNAMENT) {
        const Ornaments *ornaments = shelf_load_ornaments(assets, file);
        return !ornaments || print_ornaments(listing, file, ornaments);
    }
    const Style *style = shelf_load(assets, kind, file);
    return !style || print_contents(listing, kind_name(listing->command->arena, kind), file, style);
}

static void load_team_styles(Assets *assets, StyleKind kind)
{
    for (size_t i = 0; i < assets->styles.count; i++) {
        StyleFile *file = assets->styles.items[i];
        if (file->provenance >= FROM_KIT && style_file_kind(file) == kind) {
            load_any_style(assets, file);
        }
    }
}

static bool print_kind(Listing *listing, Assets *assets, StyleKind kind)
{
    const char *name = kind_name(listing->command->arena, kind);
    if (!listing->as_json && !listing->command->arguments[0]) {
        load_team_styles(assets, kind); // so that their mistakes are reported
        return print_names(listing, name, assets->style_names[kind]);
    }
    for (size_t i = 0; i < assets->styles.count; i++) {
        StyleFile *file = assets->styles.items[i];
        if (style_file_kind(file) == kind && !print_file(listing, assets, kind, file)) {
            return false;
        }
    }
    return true;
}

// A role that the kit lacks has no entries.
static bool print_role(Listing *listing, const char *role, KitEntities entities)
{
    Arena *arena = listing->scratch;
    StyleFile file = {.name = text_format(arena, "role/%s", role), .provenance = FROM_KIT};
    Description description = describe_file(listing, "role", &file);
    for (size_t i = 0; i < entities.count; i++) {
        const char *kind = entities.items[i]->entity.kind;
        describe_entry(&description, text_printable(arena, kind),
                       json_pack("{si so}", "weight", 1, "archetype", json_of_text(arena, kind)));
    }
    return (!entities.count && !listing->as_json) || print_description(listing, &description);
}

static bool print_roles(Listing *listing, const Assets *assets)
{
    for (int role = 0; role < KIT_ROLES; role++) {
        if (!print_role(listing, KIT_ROLE_MEANINGS[role].name, kit_of(assets)->by_role[role])) {
            return false;
        }
    }
    return listing->as_json || !assets->lacking_roles.count ||
           print_names(listing, "roles that the kit lacks", assets->lacking_roles);
}

static bool check_kind(Command *command)
{
    Strings kinds = {0};
    PUSH(command->arena, kinds, "layout");
    if (command_option(command, OPTION_KIT)) {
        PUSH(command->arena, kinds, "role");
    }
    for (int kind = 0; kind < STYLE_KINDS; kind++) {
        PUSH(command->arena, kinds, kind_name(command->arena, (StyleKind)kind));
    }
    for (size_t i = 0; i < kinds.count; i++) {
        if (is_wanted(command, kinds.items[i])) {
            return true;
        }
    }
    return log_error(command->log, (Source){0}, "unknown kind of style '%s'%s",
                     command->arguments[0],
                     text_suggestion(command->arena, command->arguments[0], kinds));
}

static dp_status list_styles(Command *command)
{
    TeamFolders team = {.styles = command_option(command, OPTION_STYLES),
                        .kit = command_option(command, OPTION_KIT),
                        .styles_source = in_file(option_flag(OPTION_STYLES)),
                        .kit_source = in_file(option_flag(OPTION_KIT))};
    Assets assets;
    Listing listing = listing_start(command, "styles");
    bool printed = check_kind(command) && open_newest_assets(command, team, &assets);
    if (printed && team.kit && is_wanted(command, "role")) {
        printed = print_roles(&listing, &assets);
    }
    if (printed && is_wanted(command, "layout")) {
        printed = print_names(&listing, "layout", layout_names(command->arena));
    }
    for (int kind = 0; printed && kind < STYLE_KINDS; kind++) {
        printed = !is_wanted(command, kind_name(command->arena, (StyleKind)kind)) ||
                  print_kind(&listing, &assets, (StyleKind)kind);
    }
    if (printed && !listing.as_json && !command->arguments[0]) {
        printed = command_print(
            command, slice_of("\nName a kind, such as 'monster', to see what is in its styles.\n"));
    }
    return status_of(listing_close(&listing, printed && !command->log->errors));
}

dp_status dp_styles(dp_session *session, const char *kind)
{
    return run_command(session, list_styles, NEEDS_NONE, kind, NULL);
}
