/* dungeonpack: bakes proven, linked dungeon chains into versioned archives.
 *
 * Make a session, set its options and callbacks, and run commands with it. The library prints
 * nothing, never exits and keeps no global state. A session serves one thread at a time, and
 * calls back on that thread only.
 *
 * Everything here keeps working in every later release.
 */
#ifndef DUNGEONPACK_H
#define DUNGEONPACK_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The first three are also the program's exit statuses. */
typedef enum {
    DP_OK = 0,
    DP_CHECK_FAILED = 1, /* the pack is damaged, or not the one expected */
    DP_ERROR = 2,        /* bad usage or input, an I/O error, or no memory */
    DP_CANCELLED = 3
} dp_status;

typedef enum { DP_MESSAGE_NOTE, DP_MESSAGE_WARNING, DP_MESSAGE_ERROR } dp_severity;

typedef struct dp_session dp_session;

/* Takes the next part of a command's result. Returns 0, or else the command fails. */
typedef int dp_output_fn(void *context, const char *bytes, size_t length);
/* Takes one message, "file:line: cause", with no line end. */
typedef void dp_message_fn(void *context, dp_severity severity, const char *text);
/* Told of the levels done so far; `total` is 0 if not known. Returns 0, or else cancels. */
typedef int dp_progress_fn(void *context, size_t done, size_t total);

const char *dp_version(void);

/* NULL if there is no memory. */
dp_session *dp_new(void);
void dp_free(dp_session *session);

/* Without a callback, what it would take is dropped. */
void dp_on_output(dp_session *session, dp_output_fn *callback, void *context);
void dp_on_message(dp_session *session, dp_message_fn *callback, void *context);
void dp_on_progress(dp_session *session, dp_progress_fn *callback, void *context);

/* Sets the option that the program's flag --NAME sets, for all later commands. A flag that takes
 * no value is set by any, and NULL unsets an option. The value is copied, and is checked when a
 * command uses it. Fails on a name that is not one of:
 *   game styles seed format jobs compression depfile rebuild expect dry-run seeds where
 *   empty-exits png json color
 * Several conditions for "where" are parted by commas.
 */
dp_status dp_set(dp_session *session, const char *name, const char *value);

/* The commands. Their results go to the output callback, as text or, with "json", as one JSON
 * document. A path may be "-" for standard input or output. Arguments marked so may be NULL.
 */
dp_status dp_init(dp_session *session, const char *manifest /* or NULL */);
dp_status dp_bake(dp_session *session, const char *manifest, const char *out /* or NULL */);
dp_status dp_verify(dp_session *session, const char *pack);
dp_status dp_plan(dp_session *session, const char *manifest);
dp_status dp_show(dp_session *session, const char *manifest_or_pack,
                  const char *chain_and_level /* or NULL */);
dp_status dp_report(dp_session *session, const char *manifest_or_pack,
                    const char *out /* or NULL */);
dp_status dp_styles(dp_session *session, const char *kind /* or NULL */);
dp_status dp_keys(dp_session *session);
/* DP_CHECK_FAILED if a seed cannot be baked. */
dp_status dp_sweep(dp_session *session, const char *manifest);
/* DP_CHECK_FAILED if the two differ. Each is a pack or a manifest. */
dp_status dp_diff(dp_session *session, const char *old_path, const char *new_path);
dp_status dp_import(dp_session *session, const char *out /* or NULL */);
dp_status dp_map(dp_session *session, const char *parameters, const char *map_file);
dp_status dp_install(dp_session *session, const char *pack, const char *maps_folder);
dp_status dp_rollback(dp_session *session, const char *name, const char *maps_folder);

/* The digest of the pack that the last command baked, verified or installed, or else NULL.
 * It lasts until the next command. */
const char *dp_digest(const dp_session *session);

#ifdef __cplusplus
}
#endif

#endif
