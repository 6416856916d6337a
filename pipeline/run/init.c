// The init command: a manifest to start from.
#include "core/bounds.h"
#include "run/project.h"

#include <sys/stat.h>

// It names only styles that the game has too, so that it also bakes with --game.
static const char *starter_text(Arena *arena, const char *pack)
{
    // The server takes every path that starts with /random for its own.
    const char *root =
        text_starts(pack, "random") ? text_format(arena, "map_root /baked-%s\n", pack) : "";
    return text_format(
        arena,
        "# A dungeonpack manifest. With FILE for its name:\n"
        "#   dungeonpack show FILE     draws the levels\n"
        "#   dungeonpack bake FILE     proves them, and writes the pack into dist/\n"
        "#   dungeonpack keys          lists every key\n"
        "#   dungeonpack styles        lists every style\n"
        "\n"
        "pack %s\n"
        "version 0.1.0\n%s"
        "\n"
        "# The generator and the seed pin the dungeons, in every later release too.\n"
        "# Change the seed for other dungeons.\n"
        "generator %d\n"
        "random_seed 1\n"
        "\n"
        "# Keys above the first section are defaults for every chain.\n"
        "xsize 30..50                   # a range: each level draws from it\n"
        "ysize 24..36\n"
        "\n"
        "# A chain is one dungeon, a level after a level. Add as many as you like.\n"
        "[chain crypt]\n"
        "dungeon_name \"Old Crypt\"\n"
        "dungeon_depth 5\n"
        "layoutstyle maze rogue         # a list: each level draws one\n"
        "monsterstyle undead            # a style that is not set is drawn once a chain\n"
        "treasureoptions concentrated keyed doored\n"
        "# origin_map /world/town       # the hand-made map that the first level leads back to\n"
        "\n"
        "# Changes one level of the chain above; [level 2..4] changes several.\n"
        "[level 5]\n"
        "layoutstyle onion\n"
        "# reroll 1                     # draws this level afresh, and leaves the others\n",
        pack, root, NEWEST_GENERATOR);
}

static bool create_manifest(Log *log, const char *path, const char *text)
{
    struct stat status;
    if (!*path_name(path)) {
        return log_error(log, in_file("init"), "needs the name of a file, not '%s'", path);
    }
    if (lstat(path, &status) == 0) {
        return log_error(log, in_file(path),
                         "is there already, and is left as it is; name another file");
    }
    return file_create(log, path, slice_of(text));
}

static dp_status init(Command *command)
{
    Arena *arena = command->arena;
    const char *path = command->arguments[0] ? command->arguments[0] : "dungeon.manifest";
    const char *text = starter_text(arena, pack_name_for(arena, path));
    bool to_file = !text_equal(path, "-");
    if (to_file && !create_manifest(command->log, path, text)) {
        return DP_ERROR;
    }
    if (command_option(command, OPTION_JSON)) {
        json_t *value = json_of_text(arena, to_file ? path : text);
        return status_of(
            command_print_json(command, json_pack("{so}", to_file ? "path" : "manifest", value)));
    }
    if (to_file) {
        text = text_format(arena, "%s: a starter manifest, ready to edit or to bake\n", path);
    }
    return status_of(command_print(command, slice_of(text)));
}

dp_status dp_init(dp_session *session, const char *manifest)
{
    return run_command(session, init, NEEDS_NONE, manifest, NULL);
}
