#include "run/verify/inspection.h"

#include "core/bounds.h"
#include "run/crossfire/record_map.h"
#include "run/pool.h"
#include "run/verify/record_tiled.h"
#include "stages/pack/pack.h"
#include "unpack/pack_reader.h"

enum { JOBS_PER_THREAD = 3, BYTES_IN_FLIGHT = 24 << 20, MOST_SUMS = 16 * MAX_PACK_LEVELS };

typedef struct {
    Inspection *inspection;
    PackReader *reader;
    size_t maps_read;
} Reading;

typedef struct {
    const Assets *assets;
    Log log;
    Member *member;
    Slice content;
    MapRecord map;
} Job;

static const char *keep(const Inspection *inspection, const char *text)
{
    return text ? text_copy(inspection->log->arena, slice_of(text)) : NULL;
}

static bool read_sum(Inspection *inspection, Slice line)
{
    if (line.length <= HASH_LENGTH + 2 || memcmp(line.bytes + HASH_LENGTH, "  ", 2) != 0 ||
        memchr(line.bytes, '\0', line.length)) {
        return false;
    }
    Sum sum = {text_copy(inspection->log->arena, slice_from(line, HASH_LENGTH + 2)), {{0}}};
    memcpy(sum.hash.hex, line.bytes, HASH_LENGTH);
    PUSH(inspection->log->arena, inspection->sums, sum);
    return true;
}

static bool read_index_line(Inspection *inspection, json_t **held, Slice text)
{
    Arena *arena = inspection->log->arena;
    json_t *line = json_parse(arena, text);
    json_decref(*held);
    *held = line;
    // Such a line is not worth its memory. Reading goes on, to tell an index that never ends.
    if (json_text(line, "path")[0] == '/' && !*json_text(line, "chain")) {
        inspection->lines_without_chain++;
        return true;
    }
    IndexedLevel level;
    if (!index_line_read(arena, line, &level)) {
        return false;
    }
    PUSH(arena, inspection->levels, level);
    return true;
}

// These two grow with the number of levels, so they are never held whole.
static bool read_lines(Reading *reading, Member *member)
{
    Inspection *inspection = reading->inspection;
    bool is_index = text_equal(member->path, "levels.jsonl");
    json_t **held = json_holder(inspection->log->arena);
    int most = is_index ? MAX_PACK_LEVELS : MOST_SUMS;
    int number = 1;
    for (Slice line; pack_reader_line(reading->reader, &line); number++) {
        if (number > most) {
            fault_in(inspection, member->path, "has more than the limit of %d lines", most);
            return false;
        }
        if (!(is_index ? read_index_line(inspection, held, line) : read_sum(inspection, line))) {
            fault_in(inspection, text_format(inspection->log->arena, "%s:%d", member->path, number),
                     "is not %s",
                     is_index ? "a JSON object with a level's path" : "a hash and a path");
            return false;
        }
    }
    member->hash = pack_reader_hash(reading->reader);
    return true;
}

static bool start_member(void *context, void *job_memory, Arena *arena)
{
    Reading *reading = context;
    Inspection *inspection = reading->inspection;
    Job *job = job_memory;
    for (const char *path; pack_reader_next(reading->reader, &path);) {
        if (find_member(inspection, path)) {
            fault_in(inspection, path, "is in the pack twice");
            return false;
        }
        Member *member = NEW(inspection->log->arena, Member);
        member->path = keep(inspection, path);
        member->map_path = map_path_of_member(inspection->log->arena, member->path);
        member->is_tiled = member->map_path && text_starts(path, "tiled/");
        table_put(inspection->log->arena, &inspection->members_by_path, member->path, member);
        PUSH(inspection->log->arena, inspection->members, member);
        if (text_starts(path, "sql/")) {
            pack_reader_skim(reading->reader); // one script holds every level
            member->hash = pack_reader_hash(reading->reader);
            continue;
        }
        if (!text_equal(path, "levels.jsonl") && !text_equal(path, "SHA256SUMS")) {
            *job = (Job){.assets = &inspection->assets, .log = {.arena = arena}, .member = member};
            return pack_reader_content(reading->reader, arena, &job->content);
        }
        if (!read_lines(reading, member)) {
            return false;
        }
    }
    return false;
}

static size_t weigh_member(const void *job)
{
    return ((const Job *)job)->content.length;
}

static void examine_member(void *job_memory)
{
    Job *job = job_memory;
    Member *member = job->member;
    member->hash = hash_of(job->content);
    if (member->is_tiled) {
        job->map =
            record_tiled_map(&job->log, member->map_path, (File){member->path, job->content});
    } else if (member->map_path) {
        job->map = record_map(&job->log, job->assets, member->map_path, job->content);
    }
}

static Token *keep_tokens(const Inspection *inspection, const Token *tokens, size_t count)
{
    Token *kept = arena_copy(inspection->log->arena, tokens, count * sizeof(Token));
    for (size_t i = 0; i < count; i++) {
        kept[i].code = keep(inspection, tokens[i].code);
    }
    return kept;
}

static const MapRecord *keep_record(const Inspection *inspection, const MapRecord *record)
{
    Arena *arena = inspection->log->arena;
    MapRecord *kept = arena_copy(arena, record, sizeof *record);
    kept->fault = keep(inspection, record->fault);
    kept->fault_without_room = keep(inspection, record->fault_without_room);
    kept->doubt = keep(inspection, record->doubt);
    kept->links.items = arena_copy(arena, record->links.items, record->links.count * sizeof(Link));
    for (size_t i = 0; i < record->links.count; i++) {
        kept->links.items[i].target = keep(inspection, record->links.items[i].target);
    }
    QuestFacts *quest = &kept->quest;
    quest->seals.items = keep_tokens(inspection, quest->seals.items, quest->seals.count);
    quest->keys.items = keep_tokens(inspection, quest->keys.items, quest->keys.count);
    quest->exits.items = keep_tokens(inspection, quest->exits.items, quest->exits.count);
    quest->prizes.items =
        arena_copy(arena, quest->prizes.items, quest->prizes.count * sizeof(Point));
    quest->losable_keys.items =
        arena_copy(arena, quest->losable_keys.items, quest->losable_keys.count * sizeof(Point));
    kept->layout = keep(inspection, record->layout);
    kept->room_name = keep(inspection, record->room_name);
    if (record->room) {
        kept->room = arena_copy(arena, record->room, sizeof(Box));
    }
    if (record->figures) {
        kept->figures = arena_copy(arena, record->figures, sizeof(Figures));
    }
    if (record->open_squares) {
        kept->open_squares = arena_copy(arena, record->open_squares, open_squares_bytes(record));
    }
    return kept;
}

static void record_source(Inspection *inspection, File file)
{
    Arena *arena = inspection->log->arena;
    bool is_manifest = text_equal(file.path, SOURCE_MANIFEST);
    inspection->has_edits = inspection->has_edits || text_starts(file.path, SOURCE_FOLDER "edits/");
    if (!is_manifest && !command_option(inspection->command, OPTION_REBUILD)) {
        return;
    }
    Slice content = {text_copy(arena, file.content), file.content.length};
    PUSH(arena, inspection->source, (File){file.path + strlen(SOURCE_FOLDER), content});
    if (is_manifest) {
        inspection->manifest = content;
    }
}

static bool record_member(void *context, void *job_memory)
{
    Reading *reading = context;
    Inspection *inspection = reading->inspection;
    Arena *arena = inspection->log->arena;
    const Job *job = job_memory;
    const char *path = job->member->path;
    if (job->member->map_path) {
        job->member->map = keep_record(inspection, &job->map);
        reading->maps_read++;
        if (inspection->take_map && !job->member->is_tiled &&
            !inspection->take_map(inspection->map_taker, job->log.arena,
                                  (File){path, job->content})) {
            return false;
        }
    } else if (text_equal(path, "pack.json")) {
        *inspection->summary = json_parse(arena, job->content);
    } else if (text_starts(path, SOURCE_FOLDER)) {
        record_source(inspection, (File){path, job->content});
    }
    return command_progress(inspection->command, reading->maps_read, 0);
}

dp_status read_members(Inspection *inspection)
{
    Reading reading = {.inspection = inspection};
    Jobs jobs = {.context = &reading,
                 .job_size = sizeof(Job),
                 .start = start_member,
                 .weigh = weigh_member,
                 .most_weight = BYTES_IN_FLIGHT,
                 .work = examine_member,
                 .deliver = record_member};
    if (!command_threads(inspection->command, &jobs.threads)) {
        return DP_ERROR;
    }
    jobs.window = jobs.threads == 1 ? 1 : JOBS_PER_THREAD * (size_t)jobs.threads;
    reading.reader = pack_reader_open(inspection->log, inspection->pack);
    if (!reading.reader || !pool_run(inspection->log, &jobs)) {
        return DP_ERROR;
    }
    return inspection->log->errors ? DP_CHECK_FAILED : DP_OK;
}
