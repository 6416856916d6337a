#include "stages/pack/deflater.h"

enum { WINDOW_BITS = 15, MEMORY_LEVEL = 8 }; // zlib's defaults
// zlib goes over all its tables whenever its buffer of twice the window fills. Starting afresh just
// before that takes a seventh off its time, and maps repeat so closely that they grow by 1%.
enum { BYTES_BEFORE_RESTART = 65000 };
enum { OUTPUT_STEP = 16 << 10, FLUSH_BYTES = 16, SPARE_FLUSHES = 8 };

static void *allocate_for_zlib(void *arena, uInt count, uInt size)
{
    return arena_alloc_raw(arena, (size_t)count * size);
}

static void leave_to_arena(void *arena, void *memory)
{
    (void)arena, (void)memory;
}

Deflater *deflater_new(Arena *arena, int compression, size_t most_input)
{
    Deflater *deflater = NEW(arena, Deflater);
    z_stream *stream = &deflater->stream;
    *stream = (z_stream){.zalloc = allocate_for_zlib, .zfree = leave_to_arena, .opaque = arena};
    if (deflateInit2(stream, compression, Z_DEFLATED, -WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        arena_exhausted(arena);
    }
    size_t flushes = SPARE_FLUSHES + most_input / BYTES_BEFORE_RESTART;
    deflater->output.arena = arena;
    buffer_reserve(&deflater->output,
                   deflateBound(stream, most_input) + flushes * FLUSH_BYTES + OUTPUT_STEP);
    return deflater;
}

static void run(Deflater *deflater, Slice bytes, int flush)
{
    z_stream *stream = &deflater->stream;
    stream->next_in = (const Bytef *)bytes.bytes;
    stream->avail_in = (uInt)bytes.length;
    do {
        stream->next_out = (Bytef *)buffer_reserve(&deflater->output, OUTPUT_STEP);
        stream->avail_out = OUTPUT_STEP;
        deflate(stream, flush);
        deflater->output.length += OUTPUT_STEP - stream->avail_out;
    } while (stream->avail_out == 0);
}

void deflater_restart(Deflater *deflater)
{
    if (deflater->since_restart) {
        run(deflater, slice_of(""), Z_FULL_FLUSH);
        deflater->since_restart = 0;
    }
}

void deflater_add(Deflater *deflater, Slice bytes)
{
    while (bytes.length) {
        size_t room = BYTES_BEFORE_RESTART - deflater->since_restart;
        Slice part = {bytes.bytes, bytes.length < room ? bytes.length : room};
        deflater->length += part.length;
        deflater->crc = (uint32_t)crc32_z(deflater->crc, (const Bytef *)part.bytes, part.length);
        deflater->since_restart += part.length;
        run(deflater, part, Z_NO_FLUSH);
        if (part.length == room) {
            deflater_restart(deflater);
        }
        bytes = slice_from(bytes, part.length);
    }
}

void deflater_pause(Deflater *deflater)
{
    run(deflater, slice_of(""), Z_SYNC_FLUSH);
}

void deflater_finish(Deflater *deflater)
{
    run(deflater, slice_of(""), Z_FINISH);
}
