// A program as written for release 1, whose header lies beside it. It must keep working as it is.
// It calls each function of that release, and prints the digest of the manifest that it is given.
#include <dungeonpack.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition)

static void expect(int holds, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "expected %s\n", condition);
        exit(EXIT_FAILURE);
    }
}

static int count_output(void *count, const char *bytes, size_t length)
{
    *(size_t *)count += bytes ? length : 0;
    return 0;
}

static void count_errors(void *count, dp_severity severity, const char *text)
{
    *(int *)count += severity == DP_MESSAGE_ERROR && *text;
}

static int cancel(void *context, size_t done, size_t total)
{
    (void)context, (void)done, (void)total;
    return 1;
}

static void run_commands(dp_session *session, const char *manifest)
{
    EXPECT(dp_bake(session, manifest, "pack.tar.gz") == DP_OK);
    puts(dp_digest(session));
    EXPECT(dp_set(session, "rebuild", "yes") == DP_OK);
    EXPECT(dp_verify(session, "pack.tar.gz") == DP_OK);
    EXPECT(dp_init(session, "other.manifest") == DP_OK);
    EXPECT(dp_plan(session, manifest) == DP_OK);
    EXPECT(dp_show(session, "pack.tar.gz", "main:1") == DP_OK);
    EXPECT(dp_report(session, manifest, "report.html") == DP_OK);
    EXPECT(dp_styles(session, "monster") == DP_OK);
    EXPECT(dp_keys(session) == DP_OK);
    EXPECT(dp_diff(session, "pack.tar.gz", "other.manifest") == DP_CHECK_FAILED);
    EXPECT(dp_map(session, manifest, "loose") == DP_OK);
    EXPECT(dp_install(session, "pack.tar.gz", "maps") == DP_OK);
    EXPECT(dp_rollback(session, "guide", "maps") == DP_OK);
    EXPECT(dp_set(session, "seeds", "1..2") == DP_OK);
    EXPECT(dp_sweep(session, manifest) == DP_OK);
}

int main(int argc, char **argv)
{
    size_t bytes = 0;
    int errors = 0;
    dp_session *session = dp_new();
    EXPECT(argc == 2 && session && *dp_version());
    dp_on_output(session, count_output, &bytes);
    dp_on_message(session, count_errors, &errors);
    run_commands(session, argv[1]);
    EXPECT(bytes > 0 && errors == 0);
    EXPECT(dp_import(session, "world.manifest") == DP_ERROR && errors == 1); // it needs a game
    dp_on_progress(session, cancel, NULL);
    EXPECT(dp_bake(session, argv[1], "cancelled.tar.gz") == DP_CANCELLED);
    dp_free(session);
    return 0;
}
