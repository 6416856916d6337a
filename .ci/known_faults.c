// A data race and a read past the end of a block, for .ci/run to check its sanitizers with.
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static volatile int unguarded;
static atomic_int written;

static void *write_unguarded(void *unused)
{
    unguarded = 1;
    atomic_store_explicit(&written, 1, memory_order_relaxed);
    return unused;
}

int main(int argc, char **argv)
{
    (void)argv;
    pthread_t thread;
    if (pthread_create(&thread, NULL, write_unguarded, NULL) == 0) {
        // The sanitizer can miss writes at the same instant. A relaxed wait parts them in time,
        // but does not order them.
        while (!atomic_load_explicit(&written, memory_order_relaxed)) {
        }
        unguarded = 2;
        pthread_join(thread, NULL);
    }
    unsigned char *block = calloc((size_t)argc, 1);
    unguarded = block ? ((volatile unsigned char *)block)[argc] : 0;
    free(block);
    return 0;
}
