// The init command: a manifest, or a whole kit, to start from.
#include "core/bounds.h"
#include "input/embedded.h"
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

static Files starter_files(Arena *arena, const char *folder)
{
    static const char STARTER[] = "manifests/starter/";
    Files files = {0};
    for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++) {
        File file = EMBEDDED_FILES[i];
        if (text_starts(file.path, STARTER)) {
            PUSH(arena, files,
                 (File){path_join(arena, folder, file.path + strlen(STARTER)), file.content});
        }
    }
    return files;
}

// All of the files, or none.
static bool create_starter(Log *log, const char *folder)
{
    Files files = starter_files(log->arena, folder);
    const char *kit = path_join(log->arena, folder, "kit");
    struct stat status;
    const char *taken = lstat(kit, &status) == 0 ? kit : NULL;
    for (size_t i = 0; !taken && i < files.count; i++) {
        taken = lstat(files.items[i].path, &status) == 0 ? files.items[i].path : NULL;
    }
    if (taken) {
        return log_error(log, in_file(taken),
                         "is there already, and is left as it is; name another folder");
    }
    for (size_t i = 0; i < files.count; i++) {
        if (!file_create(log, files.items[i].path, files.items[i].content)) {
            while (i > 0) {
                remove(files.items[--i].path);
            }
            remove_empty_folders(kit);
            return false;
        }
    }
    return true;
}

static bool init_kit(Command *command, const char *folder)
{
    Arena *arena = command->arena;
    if (command->arguments[0] || !*folder || text_equal(folder, "-")) {
        return log_error(command->log, in_file(option_flag(OPTION_KIT)),
                         "needs the name of a folder and no file: init --kit DIR");
    }
    if (!create_starter(command->log, folder)) {
        return false;
    }
    const char *path = path_join(arena, folder, "starter.manifest");
    if (command_option(command, OPTION_JSON)) {
        return command_print_json(command, json_pack("{so}", "path", json_of_text(arena, path)));
    }
    return command_print(
        command,
        slice_of(text_format(
            arena,
            "%s: a starter game, ready to bake; open the files of %s in Tiled to change it\n", path,
            path_join(arena, folder, "kit"))));
}

static dp_status init(Command *command)
{
    Arena *arena = command->arena;
    if (command_option(command, OPTION_KIT)) {
        return status_of(init_kit(command, command_option(command, OPTION_KIT)));
    }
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
