#include "stages/pack/pack.h"

#include "stages/emit/format.h"
#include "stages/pack/index.h"

#include <stdlib.h>

bool counts_in_digest(const char *path)
{
    static const char *const FOLDERS[] = {"maps/", "tiled/", "gltf/", "sql/"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        // An image is deflated, so its bytes depend on the zlib at hand.
        if (text_starts(path, FOLDERS[i])) {
            return !text_ends(path, ".png");
        }
    }
    return false;
}

static bool spool_failed(Report *report)
{
    return report_errno(report, P_tmpdir, "write a temporary file");
}

static bool spool_open(Report *report, Spool *spool)
{
    spool->stream = stream_new(report->arena);
    spool->stream->file = tmpfile();
    return spool->stream->file || spool_failed(report);
}

static bool add_spool(Pack *pack, const char *path, const Spool *spool)
{
    if (fseek(spool->stream->file, 0, SEEK_SET) != 0) {
        return spool_failed(pack->report);
    }
    return container_add_spool(pack->container, path, spool->stream->file, spool->size);
}

bool pack_open(Report *report, const Plan *plan, const Packing *packing, const char *destination,
               Pack *pack)
{
    *pack = (Pack){.report = report,
                   .plan = plan,
                   .packing = packing,
                   .index_hasher = hasher_start(),
                   .dungeons = hasher_start()};
    pack->container = container_open(report, packing, destination);
    return pack->container && spool_open(report, &pack->sums) && spool_open(report, &pack->index);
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
    add_to_digest(&pack->dungeons, path, hash);
    pack->sums.size += HASH_LENGTH + strlen(path) + strlen("  \n");
    return fprintf(pack->sums.stream->file, "%s  %s\n", hash->hex, path) > 0 ||
           spool_failed(pack->report);
}

static bool add_parcel(Pack *pack, const Parcel *parcel)
{
    for (size_t i = 0; i < parcel->files.count; i++) {
        if (!add_sum(pack, parcel->files.items[i].path, &parcel->hashes[i])) {
            return false;
        }
    }
    return container_add_parcel(pack->container, parcel);
}

bool pack_add_levels(Pack *pack, const Parcel *parcel, Slice index_lines)
{
    pack->index.size += index_lines.length;
    hasher_add(&pack->index_hasher, index_lines);
    bool spooled = fwrite(index_lines.bytes, index_lines.length, 1, pack->index.stream->file) == 1;
    return spooled ? add_parcel(pack, parcel) : spool_failed(pack->report);
}

static bool add_files(Pack *pack, Files files)
{
    Arena *scratch = arena_child(pack->report->arena);
    bool added = true;
    for (size_t i = 0; added && i < files.count; i++) {
        Parcel parcel = {.files = {&files.items[i], 1, 1}};
        parcel_seal(scratch, pack->packing, &parcel);
        added = add_parcel(pack, &parcel);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return added;
}

Files patched_files(Arena *arena, const Plan *plan)
{
    Files files = {0};
    for (size_t i = 0; plan->formats & FORMAT_CROSSFIRE && i < plan->patches.maps.count; i++) {
        const Patch *patch = plan->patches.maps.items[i];
        if (patch_changes_map(patch)) {
            PUSH(
                arena, files,
                (File){text_format(arena, "maps%s", patch_path(patch)), patch_apply(arena, patch)});
        }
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
    Arena *arena = pack->report->arena;
    if (!add_files(pack, patched_files(arena, pack->plan))) {
        return false;
    }
    pack->digest = hasher_finish(&pack->dungeons);
    Files files = source_files(arena, pack->plan, canonical_manifest);
    PUSH(arena, files, (File){"pack.json", summary_text(arena, pack->plan, &pack->digest)});
    Hash index_hash = hasher_finish(&pack->index_hasher);
    return add_files(pack, files) && add_sum(pack, "levels.jsonl", &index_hash) &&
           add_spool(pack, "levels.jsonl", &pack->index) &&
           add_spool(pack, "SHA256SUMS", &pack->sums) && container_close(pack->container);
}
