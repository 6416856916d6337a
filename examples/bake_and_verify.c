/* Bakes a manifest and verifies the pack, with progress. Ctrl-C cancels either in good order.
 *
 *     cc -o bake_and_verify bake_and_verify.c $(pkg-config --cflags --libs dungeonpack)
 *     ./bake_and_verify pit.manifest pit.tar.gz
 */
#include <dungeonpack.h>

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

/* Atomic, since the signal may reach any of the library's threads. */
static atomic_int interrupted;

static void interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static void print_message(void *context, dp_severity severity, const char *text)
{
    (void)context;
    (void)severity;
    fprintf(stderr, "%s\n", text);
}

/* Anything but 0 cancels. An earlier pack at the destination then stays as it was. */
static int show_progress(void *context, size_t done, size_t total)
{
    const char *doing = context;
    if (total) {
        fprintf(stderr, "%s: %zu of %zu\n", doing, done, total);
    } else {
        fprintf(stderr, "%s: %zu\n", doing, done);
    }
    return interrupted;
}

static dp_status bake_and_verify(dp_session *session, const char *manifest, const char *pack)
{
    char baking[] = "baking";
    char verifying[] = "verifying";
    dp_on_message(session, print_message, NULL);
    dp_on_progress(session, show_progress, baking);
    dp_status status = dp_bake(session, manifest, pack);
    if (status == DP_OK) {
        status = dp_set(session, "expect", dp_digest(session));
    }
    if (status == DP_OK) {
        dp_on_progress(session, show_progress, verifying);
        status = dp_verify(session, pack);
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: bake_and_verify MANIFEST PACK\n", stderr);
        return DP_ERROR;
    }
    dp_session *session = dp_new();
    if (!session) {
        fputs("out of memory\n", stderr);
        return DP_ERROR;
    }
    signal(SIGINT, interrupt);
    dp_status status = bake_and_verify(session, argv[1], argv[2]);
    if (status == DP_OK) {
        puts(dp_digest(session));
    } else if (status == DP_CANCELLED) {
        fputs("cancelled\n", stderr);
    }
    dp_free(session);
    return (int)status;
}
