// Loaded into the program with LD_PRELOAD, this makes one of its calls go wrong. The variable
// MISHAP is "CALL NUMBER EFFECT VALUE", where EFFECT is one of:
//
//     once      that call fails, with VALUE for errno
//     lasting   that call and all later ones fail
//     full      as `lasting`, but a `malloc` counts only if the process never held so much
//     signal    the process gets the signal VALUE, and then makes the call
//     pause     the script ./meanwhile runs to its end, and then the call is made
//
// It says "mishap!" on standard error when that happens. `malloc` stands for its whole family,
// `write` for writev too, `fsync` for syncfs and `rename` for renameat2. `O_TMPFILE` is an open()
// with that flag.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

static const char *chosen_call, *effect;
static long chosen_number;
static int value;
static _Atomic long calls, bytes_held, most_bytes_held;

__attribute__((constructor)) static void read_mishap(void)
{
    static char words[100];
    (void)snprintf(words, sizeof words, "%s", getenv("MISHAP"));
    const char *call = strtok(words, " ");
    chosen_number = strtol(strtok(NULL, " "), NULL, 10);
    effect = strtok(NULL, " ");
    value = (int)strtol(strtok(NULL, " "), NULL, 10);
    unsetenv("LD_PRELOAD");
    chosen_call = call;
}

static bool has_effect(const char *name)
{
    return strcmp(effect, name) == 0;
}

static bool fails(const char *call)
{
    static const char NOTICE[] = "mishap!\n";
    if (!chosen_call || strcmp(call, chosen_call) != 0) {
        return false;
    }
    long number = ++calls;
    if (number == chosen_number) {
        syscall(SYS_write, STDERR_FILENO, NOTICE, strlen(NOTICE));
        if (has_effect("signal")) {
            (void)raise(value);
        } else if (has_effect("pause") && system("sh meanwhile") != 0) {
            abort();
        }
    }
    if ((has_effect("once") && number == chosen_number) ||
        ((has_effect("lasting") || has_effect("full")) && number >= chosen_number)) {
        errno = value;
        return true;
    }
    return false;
}

static bool lacks_memory(size_t size)
{
    bool fits = chosen_call && has_effect("full") && bytes_held + (long)size <= most_bytes_held;
    return !fits && fails("malloc");
}

static void *counted(void *memory)
{
    bytes_held += (long)malloc_usable_size(memory);
    long held = bytes_held;
    most_bytes_held = held > most_bytes_held ? held : most_bytes_held;
    return memory;
}

void *malloc(size_t size)
{
    return lacks_memory(size) ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return lacks_memory(count * size) ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *memory, size_t size)
{
    if (lacks_memory(size)) {
        return NULL;
    }
    bytes_held -= (long)malloc_usable_size(memory);
    return counted(__libc_realloc(memory, size));
}

void free(void *memory)
{
    bytes_held -= (long)malloc_usable_size(memory);
    __libc_free(memory);
}

ssize_t write(int descriptor, const void *bytes, size_t length)
{
    return fails("write") ? -1 : syscall(SYS_write, descriptor, bytes, length);
}

ssize_t writev(int descriptor, const struct iovec *pieces, int count)
{
    return fails("write") ? -1 : syscall(SYS_writev, descriptor, pieces, count);
}

int open64(const char *path, int flags, ...)
{
    // The program makes every file with this mode.
    return (flags & O_TMPFILE) == O_TMPFILE && fails("O_TMPFILE")
               ? -1
               : openat64(AT_FDCWD, path, flags, 0666);
}

FILE *fopen64(const char *path, const char *mode)
{
    FILE *(*open_stream)(const char *, const char *);
    *(void **)&open_stream = dlsym(RTLD_NEXT, "fopen64");
    return fails("fopen") ? NULL : open_stream(path, mode);
}

int mkdir(const char *path, mode_t mode)
{
    return fails("mkdir") ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int fsync(int descriptor)
{
    return fails("fsync") ? -1 : (int)syscall(SYS_fsync, descriptor);
}

// Syncing all of a busy file system would only slow the tests.
int syncfs(int descriptor)
{
    return fsync(descriptor);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    return fails("rename") ? -1
                           : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *),
                   void *context)
{
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    *(void **)&create = dlsym(RTLD_NEXT, "pthread_create");
    return fails("pthread_create") ? value : create(thread, attributes, body, context);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
