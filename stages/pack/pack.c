#include "stages/pack/pack.h"

#include "core/temporary_file.h"
#include "stages/emit/format.h"
#include "stages/pack/index.h"

#include <stdlib.h>

enum { SPOOL_BUFFER_BYTES = 64 << 10 };

// All but these count, so that a new format cannot be left out by oversight. An image is deflated,
// so its bytes depend on the zlib at hand.
bool counts_in_digest(const char *path)
{
    return strchr(path, '/') && !text_starts(path, SOURCE_FOLDER) && !text_ends(path, ".png");
}

static bool spool_write(Log *log, Spool *spool, Slice text)
{
    if (!spool->stream) {
        char *buffer = arena_alloc_raw(log->arena, SPOOL_BUFFER_BYTES);
        spool->stream = temporary_file_open(log);
        if (!spool->stream) {
            return false;
        }
        spool->hasher = hasher_start();
        (void)setvbuf(spool->stream->file, buffer, _IOFBF, SPOOL_BUFFER_BYTES);
    }
    spool->size += text.length;
    hasher_add(&spool->hasher, text);
    return fwrite(text.bytes, 1, text.length, spool->stream->file) == text.length ||
           temporary_file_failed(log);
}

static bool add_spool(Pack *pack, const char *path, const Spool *spool)
{
    if (fseek(spool->stream->file, 0, SEEK_SET) != 0) {
        return temporary_file_failed(pack->log);
    }
    return container_add_spool(pack->container, path, spool->stream->file, spool->size);
}

bool pack_open(Log *log, const Plan *plan, const Packing *packing, const char *destination,
               Pack *pack)
{
    *pack = (Pack){.log = log, .plan = plan, .packing = packing, .dungeons = hasher_start()};
    pack->container = container_open(log, packing, destination);
    // Writing nothing makes the temporary files, so that a bake with no room for them fails early.
    return pack->container && spool_write(log, &pack->sums, slice_of("")) &&
           pack_add_to_index(pack, slice_of(""));
}

void add_to_digest(Hasher *digest, const char *path, const Hash *hash)
{
    const char *const line[] = {hash->hex, "  ", path, "\n"};
    for (size_t i = 0; i < COUNT_OF(line) && counts_in_digest(path); i++) {
        hasher_add(digest, slice_of(line[i]));
    }
}

static bool add_sum(Pack *pack, const char *path, const Hash *hash)
{
    const char *const line[] = {hash->hex, "  ", path, "\n"};
    bool written = true;
    for (size_t i = 0; written && i < COUNT_OF(line); i++) {
        written = spool_write(pack->log, &pack->sums, slice_of(line[i]));
    }
    return written;
}

bool pack_add_parcel(Pack *pack, const Parcel *parcel)
{
    for (size_t i = 0; i < parcel->files.count; i++) {
        add_to_digest(&pack->dungeons, parcel->files.items[i].path, &parcel->hashes[i]);
        if (!add_sum(pack, parcel->files.items[i].path, &parcel->hashes[i])) {
            return false;
        }
    }
    return container_add_parcel(pack->container, parcel);
}

bool pack_add_to_index(Pack *pack, Slice lines)
{
    return spool_write(pack->log, &pack->index, lines);
}

bool pack_add_to_script(Pack *pack, Slice text)
{
    return spool_write(pack->log, &pack->script, text);
}

const char *script_path(Arena *arena, const Plan *plan)
{
    const Script *script = formats_script(plan->formats);
    return script ? text_format(arena, "%s%s%s", script->folder, plan->name, script->ending) : NULL;
}

static bool add_files(Pack *pack, Files files)
{
    Arena *scratch = arena_child(pack->log->arena);
    bool added = true;
    for (size_t i = 0; added && i < files.count; i++) {
        Parcel parcel = {.files = {&files.items[i], 1, 1}};
        parcel_seal(scratch, pack->packing, &parcel);
        added = pack_add_parcel(pack, &parcel);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return added;
}

Files patched_files(Arena *arena, const Plan *plan)
{
    Files files = {0};
    for (size_t i = 0; i < plan->patched.count; i++) {
        const PatchedMap *map = &plan->patched.items[i];
        PUSH(arena, files,
             (File){text_format(arena, "maps%s", map->path),
                    plan->assets->reader->world->patched_text(arena, map)});
    }
    return files;
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const File *)a)->path, ((const File *)b)->path);
}

static Files source_files(Arena *arena, const Plan *plan, Slice canonical_manifest)
{
    Files files = {0};
    PUSH(arena, files, (File){SOURCE_MANIFEST, canonical_manifest});
    for (size_t i = 0; i < plan->assets->team_files.count; i++) {
        File file = plan->assets->team_files.items[i];
        PUSH(arena, files, (File){text_format(arena, SOURCE_FOLDER "%s", file.path), file.content});
    }
    qsort(files.items, files.count, sizeof(File), compare_files);
    return files;
}

bool pack_finish(Pack *pack, Slice canonical_manifest)
{
    Arena *arena = pack->log->arena;
    const char *script = script_path(arena, pack->plan);
    Hash script_hash;
    if (script) {
        script_hash = hasher_finish(&pack->script.hasher);
        add_to_digest(&pack->dungeons, script, &script_hash);
    }
    pack->digest = hasher_finish(&pack->dungeons);
    Files files = source_files(arena, pack->plan, canonical_manifest);
    PUSH(arena, files, (File){"pack.json", summary_text(arena, pack->plan, &pack->digest)});
    if (!add_files(pack, files) || (script && !(add_sum(pack, script, &script_hash) &&
                                                add_spool(pack, script, &pack->script)))) {
        return false;
    }
    Hash index_hash = hasher_finish(&pack->index.hasher);
    return add_sum(pack, "levels.jsonl", &index_hash) &&
           add_spool(pack, "levels.jsonl", &pack->index) &&
           add_spool(pack, "SHA256SUMS", &pack->sums) && container_close(pack->container);
}
