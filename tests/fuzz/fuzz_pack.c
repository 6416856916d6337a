// The input is the members of a pack, each a form feed, a path, a line end and its content. They
// are given sound hashes and a container, so that the commands go on to what the members say.
#include "tests/fuzz/harness.h"

#include "stages/pack/pack.h"

enum { TAR_END_BYTES = 1024, LONGEST_NAME = 300 };

// Not the input's, which could ask for a million levels. Another target tries manifests.
static const char MANIFEST[] = "pack p\nxsize 10\nysize 10\n";
// The digest takes the place of this in pack.json.
static const char DIGEST_MARK[] = "DIGEST";

static Files read_members(Arena *arena, Slice input)
{
    Files files = {0};
    for (Slice member; (member = slice_word(&input, "\f")).length;) {
        const char *path = take_heading(arena, &member);
        if (path_stays_inside(path) && strlen(path) <= LONGEST_NAME &&
            !text_equal(path, SOURCE_MANIFEST)) {
            PUSH(arena, files, (File){path, member});
        }
    }
    PUSH(arena, files, (File){SOURCE_MANIFEST, slice_of(MANIFEST)});
    return files;
}

static Slice with_digest(Arena *arena, Slice text, const Hash *digest)
{
    const char *mark = memmem(text.bytes, text.length, DIGEST_MARK, strlen(DIGEST_MARK));
    if (!mark) {
        return text;
    }
    size_t before = (size_t)(mark - text.bytes);
    Buffer filled = {.arena = arena};
    buffer_add(&filled, (Slice){text.bytes, before});
    buffer_add_text(&filled, digest->hex);
    buffer_add(&filled, slice_from(text, before + strlen(DIGEST_MARK)));
    return buffer_slice(&filled);
}

static void add_hashes(Arena *arena, Files *files)
{
    Hasher dungeons = hasher_start();
    for (size_t i = 0; i < files->count; i++) {
        Hash hash = hash_of(files->items[i].content);
        add_to_digest(&dungeons, files->items[i].path, &hash);
    }
    Hash digest = hasher_finish(&dungeons);
    Buffer sums = {.arena = arena};
    for (size_t i = 0; i < files->count; i++) {
        File *file = &files->items[i];
        if (text_equal(file->path, "pack.json")) {
            file->content = with_digest(arena, file->content, &digest);
        }
        buffer_format(&sums, "%s  %s\n", hash_of(file->content).hex, file->path);
    }
    PUSH(arena, *files, (File){"SHA256SUMS", buffer_slice(&sums)});
}

void fuzz_one(Command *command, Slice input)
{
    Arena *arena = command->arena;
    Parcel parcel = {.files = read_members(arena, input)};
    add_hashes(arena, &parcel.files);
    parcel_seal(arena, &(Packing){.kind = CONTAINER_TAR, .root = "p-0.1.0"}, &parcel);
    Buffer tar = {.arena = arena};
    for (size_t i = 0; i < parcel.encoded.count; i++) {
        buffer_add(&tar, parcel.encoded.items[i]);
    }
    buffer_add(&tar, (Slice){arena_alloc(arena, TAR_END_BYTES, 1), TAR_END_BYTES});
    const char *pack = memory_file(arena, buffer_slice(&tar));
    dp_set(command->session, "rebuild", "yes");
    dp_verify(command->session, pack);
    dp_show(command->session, pack, NULL);
}
