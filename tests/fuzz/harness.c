#include "tests/fuzz/harness.h"

#include "run/level_files.h"
#include "run/project.h"
#include "stages/pack/pack.h"

#include <stdlib.h>
#include <sys/mman.h>

// Larger work finds nothing that smaller work would not, and finds it far more slowly.
enum { MOST_LEVELS_BAKED = 2, MOST_SQUARES_BAKED = 70 * 70 };

static const char TOWN[] = "arch map\nwidth 2\nheight 1\ndifficulty 3\nend\narch flagstone\nend\n"
                           "arch stair_down\nend\narch flagstone\nx 1\nend\n";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static Slice current_input;

void found_fault(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    abort();
}

const char *take_heading(Arena *arena, Slice *input)
{
    Slice line = {"", 0};
    slice_line(input, &line);
    return text_copy(arena, line);
}

static void *encode_level(const void *encoding, const FinishedLevel *level)
{
    return level_files(encoding, level);
}

static bool drop_level(void *context, const FinishedLevel *level)
{
    (void)context, (void)level;
    return true;
}

void bake_source(Command *command, Files source)
{
    const Project *project = project_from_source(command, &source);
    if (!project || project->plan.largest_area > MOST_SQUARES_BAKED) {
        return;
    }
    Packing unpacked = {.kind = CONTAINER_NONE};
    const Plan *plan = &project->plan;
    Drive drive = {.plan = plan,
                   .count = plan->level_count < MOST_LEVELS_BAKED ? plan->level_count
                                                                  : MOST_LEVELS_BAKED,
                   .context = &(Encoding){{plan->name, NULL}, plan->formats, &unpacked},
                   .prepare = encode_level,
                   .take = drop_level};
    if (drive_levels(command, &drive) && drive.count == plan->level_count) {
        patched_files(command->arena, &project->plan);
    }
}

void bake_with_input(Command *command, Slice input, const char *common_keys, const InputUse *uses,
                     size_t use_count)
{
    const char *name = take_heading(command->arena, &input);
    for (size_t i = 0; i < use_count; i++) {
        if (text_equal(name, uses[i].name)) {
            const char *manifest = text_format(command->arena, "styles styles\nmaps maps\n%s%s\n",
                                               common_keys, uses[i].keys);
            File files[] = {{"manifest", slice_of(manifest)},
                            {"maps/town", slice_of(TOWN)},
                            {uses[i].path, input}};
            bake_source(command, (Files){files, COUNT_OF(files), COUNT_OF(files)});
        }
    }
}

const char *memory_file(Arena *arena, Slice content)
{
    Stream *stream = stream_new(arena);
    stream->file = fdopen(memfd_create("input", MFD_CLOEXEC), "w");
    if (!stream->file || !write_fully(fileno(stream->file), content)) {
        found_fault("cannot make a file in memory");
    }
    return text_format(arena, "/proc/self/fd/%d", fileno(stream->file));
}

static void check_message(void *context, dp_severity severity, const char *text)
{
    (void)context, (void)severity;
    // The fuzzer learns these words too, and a message may quote its input.
    const char *const faults[] = {"this is a bug", "out of memory"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (strstr(text, faults[i]) &&
            !memmem(current_input.bytes, current_input.length, faults[i], strlen(faults[i]))) {
            found_fault("%s", text);
        }
    }
}

static dp_status try_input(Command *command)
{
    fuzz_one(command, current_input);
    return DP_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    current_input = (Slice){(const char *)bytes, length};
    dp_session *session = dp_new();
    if (!session || dp_set(session, "jobs", "1") != DP_OK) {
        found_fault("cannot make a session");
    }
    dp_on_message(session, check_message, NULL);
    run_command(session, try_input, NEEDS_NONE, NULL, NULL);
    dp_free(session);
    return 0;
}

Files split_files(Arena *arena, Slice input)
{
    Files files = {0};
    for (Slice part; (part = slice_word(&input, "\f")).length;) {
        const char *path = take_heading(arena, &part);
        PUSH(arena, files, (File){path, part});
    }
    return files;
}
