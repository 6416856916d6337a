#include "flow/parse.h"

#include "flow/words.h"
#include "manifest/typed_text.h"

enum { LEAST_SIDE = 3, MOST_SIDE = 60 };

typedef struct {
    Log *log;
    Arena *arena;
    Flow *flow;
    Source source;
    // Numbers, by names in lower case:
    Table rooms, openers[OPENER_KINDS];
    bool is_declared[MOST_FLOW_ROOMS];
    bool is_over_limit;
} Parser;

static const char *const ROOM_FIELDS[] = {"purpose", "template", "size",   "key",
                                          "item",    "lever",    "chance", NULL};
static const char *const LINK_FIELDS[] = {"lock", "needs",   "gate", "hidden",
                                          "via",  "through", NULL};

static const char *lowered(const Parser *parser, const char *text)
{
    return text_lower(parser->arena, slice_of(text));
}

// The number that the name has in the table, where a new name gets the next one.
static int number_in(Parser *parser, Table *table, const char *name, size_t next)
{
    const char *key = lowered(parser, name);
    int *number = table_get(table, slice_of(key));
    if (!number) {
        number = NEW(parser->arena, int);
        *number = (int)next;
        table_put(parser->arena, table, key, number);
    }
    return *number;
}

static bool refuse_size(Parser *parser, int limit, const char *what)
{
    parser->is_over_limit = true;
    return log_error(parser->log, parser->source, "the flow has more than the limit of %d %s",
                     limit, what);
}

static bool find_room(Parser *parser, const char *name, int *room)
{
    Flow *flow = parser->flow;
    if (!check_flow_name(parser->log, parser->source, name)) {
        return false;
    }
    *room = number_in(parser, &parser->rooms, name, flow->rooms.count);
    if (*room == MOST_FLOW_ROOMS) {
        return refuse_size(parser, MOST_FLOW_ROOMS, "rooms");
    }
    if (*room == (int)flow->rooms.count) {
        PUSH(parser->arena, flow->rooms, plain_room(name, parser->source));
    }
    return true;
}

static int find_opener(Parser *parser, OpenerKind kind, const char *name)
{
    Flow *flow = parser->flow;
    int opener = number_in(parser, &parser->openers[kind], name, flow->openers.count);
    if (opener == (int)flow->openers.count) {
        PUSH(parser->arena, flow->openers, (Opener){kind, lowered(parser, name), 1});
    }
    return opener;
}

// OPENER_KINDS if the field is none of these.
static OpenerKind kind_of_field(const char *const *fields, const Word *field)
{
    int kind = 0;
    while (kind < OPENER_KINDS && !text_equal(fields[kind], field->text)) {
        kind++;
    }
    return (OpenerKind)kind;
}

static bool refuse_value(const Parser *parser, const Word *field, const char *takes)
{
    Slice value = slice_of(text_join(parser->arena, field->values, ","));
    return log_error(parser->log, parser->source, "%s cannot be '%.*s': it takes %s", field->text,
                     QUOTED(value), takes);
}

static bool check_names(const Parser *parser, const Word *field, size_t most)
{
    if (field->values.count > most) {
        return refuse_value(parser, field, "one name");
    }
    for (size_t i = 0; i < field->values.count; i++) {
        if (!check_flow_name(parser->log, parser->source, field->values.items[i])) {
            return false;
        }
    }
    return true;
}

// Names of files, as the shelf of styles knows them.
static Strings file_names(const Parser *parser, const Word *field)
{
    Strings names = {0};
    for (size_t i = 0; i < field->values.count; i++) {
        PUSH(parser->arena, names, lowered(parser, field->values.items[i]));
    }
    return names;
}

static bool read_interval(const Parser *parser, const Word *field, Interval limits, Interval *read)
{
    const char *text = field->values.items[0];
    const char *dots = strstr(text, "..");
    int64_t low;
    int64_t high;
    if (field->values.count > 1 ||
        !slice_to_int((Slice){text, dots ? (size_t)(dots - text) : strlen(text)}, &low) ||
        !slice_to_int(slice_of(dots ? dots + 2 : text), &high) || low < limits.low ||
        high > limits.high || low > high) {
        return refuse_value(parser, field,
                            text_format(parser->arena, "a number or a range A..B, from %d to %d",
                                        limits.low, limits.high));
    }
    *read = (Interval){(int)low, (int)high};
    return true;
}

static bool read_chance(const Parser *parser, const Word *field, int *chance)
{
    Slice text = slice_of(field->values.items[0]);
    text.length -= text.bytes[text.length - 1] == '%';
    int64_t percent;
    if (field->values.count > 1 || !slice_to_int(text, &percent) || percent < 0 || percent > 100) {
        return refuse_value(parser, field, "a whole percentage, from 0 to 100");
    }
    *chance = (int)percent;
    return true;
}

static bool read_switch(const Parser *parser, const Word *field, bool *is_on)
{
    static const char *const NO_AND_YES[] = {"no", "yes", "false", "true", "0", "1", "off", "on"};
    for (size_t i = 0; field->values.count == 1 && i < COUNT_OF(NO_AND_YES); i++) {
        if (text_equal(lowered(parser, field->values.items[0]), NO_AND_YES[i])) {
            *is_on = i % 2;
            return true;
        }
    }
    return refuse_value(parser, field, "yes or no");
}

static bool read_room_field(Parser *parser, const Word *field, int number)
{
    FlowRoom *room = &parser->flow->rooms.items[number];
    if (text_equal(field->text, "size")) {
        return read_interval(parser, field, (Interval){LEAST_SIDE, MOST_SIDE}, &room->size);
    }
    if (text_equal(field->text, "chance")) {
        return read_chance(parser, field, &room->chance);
    }
    if (text_equal(field->text, "template")) {
        room->template_names = file_names(parser, field);
        return true;
    }
    if (text_equal(field->text, "purpose")) {
        room->purpose = lowered(parser, field->values.items[0]);
        // The shorter purposes are one letter away from too many real words.
        if (text_is_one_slip(room->purpose, "treasure")) {
            log_warning(parser->log, parser->source,
                        "'%s' is taken as a purpose of your own; did you mean 'treasure'?",
                        room->purpose);
        }
        return check_names(parser, field, 1);
    }
    if (room->pickups.count + field->values.count > MOST_PICKUPS_IN_ROOM) {
        return log_error(parser->log, parser->source,
                         "%s has more than the limit of %d keys, items and levers in one room",
                         room->name, MOST_PICKUPS_IN_ROOM);
    }
    for (size_t i = 0; i < field->values.count; i++) {
        int opener =
            find_opener(parser, kind_of_field(PICKUP_FIELDS, field), field->values.items[i]);
        PUSH(parser->arena, room->pickups, (int)parser->flow->pickups.count);
        PUSH(parser->arena, parser->flow->pickups, (Pickup){opener, number});
    }
    return check_names(parser, field, MOST_PICKUPS_IN_ROOM);
}

// They stand in one order, whatever the order of their fields.
static void add_barrier(Parser *parser, Barriers *barriers, OpenerKind kind, const char *name)
{
    size_t place = barriers->count++;
    for (; place && parser->flow->openers.items[barriers->items[place - 1]].kind < kind; place--) {
        barriers->items[place] = barriers->items[place - 1];
    }
    barriers->items[place] = find_opener(parser, kind, name);
}

static bool read_link_field(Parser *parser, const Word *field, FlowLink *link)
{
    if (text_equal(field->text, "via")) {
        return read_interval(parser, field, (Interval){0, MOST_FLOW_ROOMS}, &link->via);
    }
    if (text_equal(field->text, "hidden")) {
        return read_switch(parser, field, &link->is_hidden);
    }
    if (text_equal(field->text, "through")) {
        link->part_names = file_names(parser, field);
        return true;
    }
    add_barrier(parser, &link->barriers, kind_of_field(BARRIER_FIELDS, field),
                field->values.items[0]);
    return check_names(parser, field, 1);
}

static bool refuse_stray_word(const Parser *parser, const Word *word, Strings fields, bool on_room)
{
    if (word->kind != WORD_NAME) {
        return log_error(parser->log, parser->source, "%s",
                         on_room ? "a link needs a line of its own, without the word 'room'"
                                 : "an arrow is out of place: a line has its rooms, with an arrow "
                                   "between each two, and then its fields");
    }
    const char *name = lowered(parser, word->text);
    if (strings_have(fields, name)) {
        return log_error(parser->log, parser->source, "%s needs a value, as in %s=%s", name, name,
                         text_equal(name, "hidden") ? "yes" : "VALUE");
    }
    return log_error(parser->log, parser->source,
                     "'%.*s' is out of place: a name has no blank in it, commas part the values of "
                     "a field, and -- or -> joins rooms",
                     QUOTED(slice_of(word->text)));
}

// The words from `first` on must be the fields of a room, or of a link, and each given once.
static bool check_fields(const Parser *parser, Words words, size_t first, bool on_room)
{
    Strings own = strings_until_null(parser->arena, on_room ? ROOM_FIELDS : LINK_FIELDS);
    Strings others = strings_until_null(parser->arena, on_room ? LINK_FIELDS : ROOM_FIELDS);
    Strings given = {0};
    for (const Word *word = words.items + first; word < words.items + words.count; word++) {
        if (word->kind != WORD_FIELD) {
            return refuse_stray_word(parser, word, own, on_room);
        }
        if (strings_have(others, word->text)) {
            return log_error(parser->log, parser->source, "%s is a field of a %s, not of a %s",
                             word->text, on_room ? "link" : "room", on_room ? "room" : "link");
        }
        if (!strings_have(own, word->text)) {
            return log_error(parser->log, parser->source, "unknown field '%.*s'%s",
                             QUOTED(slice_of(word->text)),
                             text_suggestion(parser->arena, word->text, own));
        }
        if (strings_have(given, word->text)) {
            return log_error(parser->log, parser->source, "%s is given twice", word->text);
        }
        PUSH(parser->arena, given, word->text);
    }
    return true;
}

static bool read_room(Parser *parser, Words words)
{
    int number;
    if (words.count < 2 || words.items[1].kind != WORD_NAME) {
        return log_error(parser->log, parser->source, "the word 'room' needs a name after it");
    }
    if (!find_room(parser, words.items[1].text, &number) || !check_fields(parser, words, 2, true)) {
        return false;
    }
    FlowRoom *room = &parser->flow->rooms.items[number];
    if (parser->is_declared[number]) {
        return log_error(parser->log, parser->source, "room %s is already on line %d", room->name,
                         room->source.line);
    }
    parser->is_declared[number] = true;
    room->source = parser->source;
    for (size_t i = 2; i < words.count; i++) {
        if (!read_room_field(parser, &words.items[i], number)) {
            return false;
        }
    }
    return true;
}

static bool is_arrow(Words words, size_t at)
{
    return at < words.count && words.items[at].kind != WORD_NAME &&
           words.items[at].kind != WORD_FIELD;
}

static bool add_link(Parser *parser, FlowLink link, const Word *arrow)
{
    bool is_backward = arrow->kind == WORD_BACKWARD;
    link.is_one_way = arrow->kind != WORD_BOTH_WAYS;
    if (!find_room(parser, arrow[-1].text, is_backward ? &link.to : &link.from) ||
        !find_room(parser, arrow[1].text, is_backward ? &link.from : &link.to)) {
        return false;
    }
    if (link.from == link.to) {
        return log_error(parser->log, parser->source,
                         "%s is linked to itself; for a loop, name a room on the way",
                         arrow[1].text);
    }
    if (parser->flow->links.count == MOST_FLOW_LINKS) {
        return refuse_size(parser, MOST_FLOW_LINKS, "links");
    }
    PUSH(parser->arena, parser->flow->links, link);
    return true;
}

static bool read_links(Parser *parser, Words words)
{
    size_t end = 1;
    for (; is_arrow(words, end); end += 2) {
        if (end + 1 == words.count || words.items[end + 1].kind != WORD_NAME) {
            return log_error(parser->log, parser->source, "an arrow needs a room after it");
        }
    }
    FlowLink link = {.source = parser->source};
    bool is_sound = check_fields(parser, words, end, false);
    for (size_t i = end; is_sound && i < words.count; i++) {
        is_sound = read_link_field(parser, &words.items[i], &link);
    }
    for (size_t i = 1; is_sound && i < end; i += 2) {
        is_sound = add_link(parser, link, &words.items[i]);
    }
    return is_sound;
}

static bool read_line(Parser *parser, Words words)
{
    bool starts_with_name = words.items[0].kind == WORD_NAME;
    if (starts_with_name && is_arrow(words, 1)) {
        return read_links(parser, words);
    }
    if (starts_with_name && text_equal(lowered(parser, words.items[0].text), "room")) {
        return read_room(parser, words);
    }
    return log_error(parser->log, parser->source,
                     "a line is a room, as in 'room vault key=red', or links rooms, as in "
                     "'hall -- vault' or 'vault -> hall'");
}

static bool find_end(const Parser *parser, const char *purpose, int *end)
{
    const Flow *flow = parser->flow;
    *end = NO_FLOW_ROOM;
    for (int i = 0; i < (int)flow->rooms.count; i++) {
        const FlowRoom *room = &flow->rooms.items[i];
        if (!text_equal(room->purpose, purpose)) {
            continue;
        }
        if (*end != NO_FLOW_ROOM) {
            return log_error(parser->log, room->source, "a flow has one %s, and %s is that already",
                             purpose, room_name(flow, *end));
        }
        if (room->chance < 100) {
            return log_error(parser->log, room->source,
                             "every level has its %s, so %s cannot have a chance", purpose,
                             room->name);
        }
        *end = i;
    }
    return *end != NO_FLOW_ROOM ||
           log_error(parser->log, (Source){flow->file, 1},
                     "the flow has no %s: add a line such as 'room NAME purpose=%s'", purpose,
                     purpose);
}

Flow *flow_parse(Log *log, const char *name, const char *file, Slice content)
{
    Flow *flow = NEW(log->arena, Flow);
    *flow = (Flow){.name = name, .file = file};
    Parser parser = {.log = log, .arena = log->arena, .flow = flow};
    Lines lines;
    if (!lines_open(log, file, content, &lines)) {
        return NULL;
    }
    size_t errors = log->errors;
    for (Slice line; !parser.is_over_limit && !log_is_full(log) && lines_next(&lines, &line);) {
        Words words;
        parser.source = lines.source;
        if (split_flow_line(log, parser.source, line, &words) && words.count) {
            read_line(&parser, words);
        }
    }
    if (log->errors > errors || log_is_full(log)) {
        return NULL;
    }
    bool has_entrance = find_end(&parser, "entrance", &flow->entrance);
    bool has_exit = find_end(&parser, "exit", &flow->exit);
    flow_list_by_room(log->arena, flow);
    return has_entrance && has_exit ? flow : NULL;
}
