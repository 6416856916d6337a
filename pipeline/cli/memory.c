#include "cli/memory.h"

#include "dungeonpack.h"

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SMALL_STACK_BYTES = 1 << 20 };

static _Atomic bool is_exit_unexpected;

// By default glibc sets aside 8 MiB of stack and 64 MiB of heap for each thread.
void fit_address_space(void)
{
#ifdef __GLIBC__
    struct rlimit cap;
    pthread_attr_t attributes;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY ||
        pthread_attr_init(&attributes) != 0) {
        return;
    }
    pthread_attr_setstacksize(&attributes, SMALL_STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    mallopt(M_ARENA_MAX, 1);
#endif
}

static void correct_status(void)
{
    if (is_exit_unexpected) {
        fputs("dungeonpack: out of memory\n", stderr);
        _exit(DP_ERROR);
    }
}

void expect_no_exit(void)
{
    is_exit_unexpected = atexit(correct_status) == 0;
}

void allow_exit(void)
{
    is_exit_unexpected = false;
}
