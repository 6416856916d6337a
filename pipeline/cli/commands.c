#include "cli/commands.h"

#include <string.h>

#define TAKES(flag) (1U << FLAG_##flag)

const Flag FLAGS[FLAG_COUNT] = {
    [FLAG_OUTPUT] = {"output", 'o', true, "OUT", "where to write; - is standard output"},
    [FLAG_INTO] = {"into", 0, true, "MAPS_DIR", "the server's maps folder (required)"},
    [FLAG_GAME] = {"game", 0, false, "DIR",
                   "use this Crossfire data folder, not the built-in styles"},
    [FLAG_STYLES] = {"styles", 0, false, "DIR", "lay your own styles over the others"},
    [FLAG_KIT] = {"kit", 0, false, "DIR", "the folder of a game of your own, made in Tiled"},
    [FLAG_SEED] = {"seed", 0, false, "N", "replace the seed given before the first section"},
    [FLAG_SET] = {"set", 0, false, "KEY=VALUE",
                  "replace a key before the first section; may be repeated"},
    [FLAG_FORMAT] = {"format", 0, false, "LIST",
                     "the formats to write (default: crossfire; with a kit, tmx)"},
    [FLAG_COMPRESSION] = {"compression", 0, false, "N", "0 (none) to 9 (smallest); default 1"},
    [FLAG_DEPFILE] = {"depfile", 0, false, "FILE", "list every input there, for make or ninja"},
    [FLAG_REBUILD] = {"rebuild", 0, false, NULL,
                      "also bake again from the pack's source, and compare"},
    [FLAG_EXPECT] = {"expect", 0, false, "DIGEST", "fail unless the pack has this digest"},
    [FLAG_KEEP] = {"keep", 0, false, "N", "keep the records of only the last N installs"},
    [FLAG_DRY_RUN] = {"dry-run", 0, false, NULL, "show the plan, and change nothing"},
    [FLAG_SEEDS] = {"seeds", 0, false, "A..B", "the seeds to try, both included (required)"},
    [FLAG_WHERE] = {"where", 0, false, "CONDITION", "list the seeds that meet it; may be repeated"},
    [FLAG_EMPTY_EXITS] = {"empty-exits", 0, false, NULL,
                          "also give a dungeon to each exit that has no destination"},
    [FLAG_UPDATE] = {"update", 0, false, "FILE",
                     "bring this manifest up to date, and keep its edits"},
    [FLAG_PNG] = {"png", 0, false, "FILE", "draw a picture instead; - is standard output"},
    [FLAG_JOBS] = {"jobs", 'j', false, "N",
                   "threads (default: all processors); never changes the result"},
    [FLAG_JSON] = {"json", 0, false, NULL, "print the result as one JSON document"},
    [FLAG_HELP] = {"help", 'h', true, NULL, "show this help"},
};

static dp_status run_init(dp_session *session, const Invocation *invocation)
{
    return dp_init(session, invocation->arguments[0]);
}

static dp_status run_bake(dp_session *session, const Invocation *invocation)
{
    return dp_bake(session, invocation->arguments[0], invocation->flags[FLAG_OUTPUT]);
}

static dp_status run_verify(dp_session *session, const Invocation *invocation)
{
    return dp_verify(session, invocation->arguments[0]);
}

static dp_status run_plan(dp_session *session, const Invocation *invocation)
{
    return dp_plan(session, invocation->arguments[0]);
}

static dp_status run_show(dp_session *session, const Invocation *invocation)
{
    return dp_show(session, invocation->arguments[0], invocation->arguments[1]);
}

static dp_status run_report(dp_session *session, const Invocation *invocation)
{
    return dp_report(session, invocation->arguments[0], invocation->flags[FLAG_OUTPUT]);
}

static dp_status run_styles(dp_session *session, const Invocation *invocation)
{
    return dp_styles(session, invocation->arguments[0]);
}

static dp_status run_keys(dp_session *session, const Invocation *invocation)
{
    const char *name = invocation->arguments[0];
    return name ? dp_key(session, name) : dp_keys(session);
}

static dp_status run_sweep(dp_session *session, const Invocation *invocation)
{
    return dp_sweep(session, invocation->arguments[0]);
}

static dp_status run_diff(dp_session *session, const Invocation *invocation)
{
    return dp_diff(session, invocation->arguments[0], invocation->arguments[1]);
}

static dp_status run_import(dp_session *session, const Invocation *invocation)
{
    return dp_import(session, invocation->flags[FLAG_OUTPUT]);
}

static dp_status run_map(dp_session *session, const Invocation *invocation)
{
    return dp_map(session, invocation->arguments[0], invocation->arguments[1]);
}

static dp_status run_install(dp_session *session, const Invocation *invocation)
{
    return dp_install(session, invocation->arguments[0], invocation->flags[FLAG_INTO]);
}

static dp_status run_rollback(dp_session *session, const Invocation *invocation)
{
    return dp_rollback(session, invocation->arguments[0], invocation->flags[FLAG_INTO]);
}

static dp_status run_uninstall(dp_session *session, const Invocation *invocation)
{
    return dp_uninstall(session, invocation->arguments[0], invocation->flags[FLAG_INTO]);
}

static dp_status run_status(dp_session *session, const Invocation *invocation)
{
    return dp_folder_status(session, invocation->flags[FLAG_INTO]);
}

static const CommandSpec COMMANDS[] = {
    {
        "init",
        "[FILE]",
        0,
        1,
        TAKES(KIT),
        "",
        run_init,
        "write a commented starter manifest, or a whole game",
        "FILE defaults to dungeon.manifest, and - is standard output. The pack is named\n"
        "after it. A file that is there already is never overwritten.\n"
        "With --kit, it writes a small game into DIR instead: starter.manifest, and its\n"
        "tilesets and rooms in DIR/kit.\n\n"
        "Example: dungeonpack init crypts.manifest\n",
    },
    {
        "bake",
        "MANIFEST",
        1,
        1,
        TAKES(OUTPUT) | TAKES(GAME) | TAKES(SEED) | TAKES(SET) | TAKES(FORMAT) |
            TAKES(COMPRESSION) | TAKES(DEPFILE) | TAKES(JOBS),
        "baking",
        run_bake,
        "build, prove, link and pack every level of a manifest",
        "MANIFEST may also be a bare Crossfire parameter file, or - for standard input.\n"
        "OUT defaults to dist/NAME-VERSION.tar.gz. Its ending picks the container:\n"
        ".tar.gz, .tar, .tar.zst, .zip, or / for a folder. An earlier pack there is\n"
        "replaced only once the new one is complete.\n\n"
        "Example: dungeonpack bake crypts.manifest --seed 7 -o crypts/\n",
    },
    {
        "verify",
        "PACK",
        1,
        1,
        TAKES(GAME) | TAKES(REBUILD) | TAKES(EXPECT) | TAKES(JOBS),
        "verifying",
        run_verify,
        "check a pack's hashes and links, and prove its levels again",
        "PACK is an archive, a folder, or - for standard input. A pack that was baked\n"
        "with --game needs it here too, for the proofs. Whatever could not be checked is\n"
        "listed. The exit status is 1 if a check fails.\n\n"
        "Example: dungeonpack verify dist/crypts-2.0.0.tar.gz --rebuild\n",
    },
    {
        "plan",
        "MANIFEST",
        1,
        1,
        TAKES(GAME) | TAKES(SEED) | TAKES(SET),
        NULL,
        run_plan,
        "print the parameters of every level, with nothing left random",
        "It checks the whole manifest, and builds nothing.\n",
    },
    {
        "show",
        "MANIFEST|PACK [CHAIN[:LEVEL]]",
        1,
        2,
        TAKES(GAME) | TAKES(SEED) | TAKES(SET) | TAKES(PNG) | TAKES(JOBS),
        NULL,
        run_show,
        "draw levels as text, or as a picture",
        "A chain is one dungeon; a manifest with no [chain] has one, called main. A level\n"
        "may also be given by its path. On a terminal the levels are coloured, unless\n"
        "NO_COLOR is set. The JSON also has each level's route.\n"
        "The picture marks the route, the exits, hidden doors and each key with its lock.\n"
        "With --game it is drawn in the game's art.\n\n"
        "Example: dungeonpack show crypts.manifest crypt:4 --png level.png\n",
    },
    {
        "report",
        "MANIFEST|PACK",
        1,
        1,
        TAKES(OUTPUT) | TAKES(GAME) | TAKES(SEED) | TAKES(SET) | TAKES(JOBS),
        "drawing",
        run_report,
        "write one HTML file in which to explore every chain and level",
        "OUT defaults to report.html. It needs no other file and no network. With --game\n"
        "it is drawn in the game's art, and holds copies of the images that it uses.\n\n"
        "Example: dungeonpack report crypts.manifest -o crypts.html\n",
    },
    {
        "styles",
        "[KIND]",
        0,
        1,
        TAKES(GAME) | TAKES(STYLES) | TAKES(KIT),
        NULL,
        run_styles,
        "list the styles at hand, and what is in them",
        "KIND is one of those that it lists without one: floor, wall, monster and so on.\n"
        "With --kit, the kind 'role' has the kit's entities and the roles that it lacks.\n\n"
        "Example: dungeonpack styles monster\n",
    },
    {
        "keys",
        "[NAME]",
        0,
        1,
        0,
        NULL,
        run_keys,
        "list the keys that a manifest can set, or explain one",
        "A key for a level may also be set for its chain or above the first section,\n"
        "where it is a default.\n\n"
        "Example: dungeonpack keys xsize\n",
    },
    {
        "sweep",
        "MANIFEST --seeds A..B",
        1,
        1,
        TAKES(GAME) | TAKES(SET) | TAKES(SEEDS) | TAKES(WHERE) | TAKES(JOBS),
        "sweeping",
        run_sweep,
        "build a manifest with many seeds, write nothing, and sum up the levels",
        "It prints how each figure is spread, the retries, and the style entries that\n"
        "never appeared. A seed qualifies if every main level meets every condition.\n"
        "The exit status is 1 if some seed cannot be baked.\n\n"
        "Example: dungeonpack sweep pit.manifest --seeds 1..1000 --where 'route >= 80'\n",
    },
    {
        "diff",
        "OLD NEW",
        2,
        2,
        TAKES(GAME) | TAKES(JOBS),
        NULL,
        run_diff,
        "say which chains and levels differ between two packs or manifests, and how",
        "Levels whose walls moved are flagged, since players may be saved inside them.\n"
        "The exit status is 1 if there is a difference.\n\n"
        "Example: dungeonpack diff dist/crypts-2.0.0.tar.gz crypts.manifest\n",
    },
    {
        "import",
        "--game DIR",
        0,
        0,
        TAKES(OUTPUT) | TAKES(GAME) | TAKES(EMPTY_EXITS) | TAKES(UPDATE),
        "",
        run_import,
        "write a manifest with a chain for each of a game's random exits",
        "The manifest goes to standard output unless -o names a file. Whatever is odd\n"
        "about an exit becomes a comment and a warning. An old file that differs is kept\n"
        "beside the new one, as NAME.~1~ or the next free number.\n"
        "With --update, FILE is changed in place unless -o names another. Its edits,\n"
        "comments and seeds stay, and moved, new and vanished exits are listed.\n\n"
        "Example: dungeonpack import --game /usr/share/games/crossfire -o world.manifest\n",
    },
    {
        "map",
        "PARAMETERS MAPFILE",
        2,
        2,
        TAKES(GAME) | TAKES(SEED),
        "",
        run_map,
        "write one level as a loose Crossfire map, to edit by hand",
        "It is the first level of the parameter file's chain. If there are more, its way\n"
        "on is a random exit (/!) that the stock server follows by itself. An old MAPFILE\n"
        "that differs is kept beside the new one, as MAPFILE.~1~ or the next free number.\n\n"
        "Example: dungeonpack map cellar.params maps/town/cellar\n",
    },
    {
        "install",
        "PACK --into MAPS_DIR",
        1,
        1,
        TAKES(INTO) | TAKES(GAME) | TAKES(EXPECT) | TAKES(KEEP) | TAKES(DRY_RUN) | TAKES(JOBS),
        "verifying",
        run_install,
        "verify a pack and put its maps on a server",
        "It keeps what it replaces in MAPS_DIR/.dungeonpack, removes what only the pack's\n"
        "previous version had, and lists the maps that need a reset. If it is cut short,\n"
        "run it again. The exit status is 1 if the pack is refused.\n",
    },
    {
        "rollback",
        "NAME --into MAPS_DIR",
        1,
        1,
        TAKES(INTO) | TAKES(DRY_RUN),
        "",
        run_rollback,
        "undo the latest install of the pack with this name",
        "The maps are put back byte for byte. Run it again to undo the install before.\n"
        "If it was cut short before it printed its result, the next run only finishes it.\n"
        "It changes nothing, with exit status 1, if the version before would no longer\n"
        "be playable because maps that led into it have been replaced since.\n",
    },
    {
        "uninstall",
        "NAME --into MAPS_DIR",
        1,
        1,
        TAKES(INTO) | TAKES(DRY_RUN),
        "",
        run_uninstall,
        "remove every version of the pack with this name",
        "The folder is left as if the pack had never been installed, with whatever newer\n"
        "maps have come since. Run it before you update the game's maps. If it is cut\n"
        "short, run it again.\n",
    },
    {
        "status",
        "--into MAPS_DIR",
        0,
        0,
        TAKES(INTO),
        NULL,
        run_status,
        "say which packs are installed on a server, and what has changed since",
        "It changes nothing. The exit status is 1 if a file is no longer as it was\n"
        "installed, or if a command was cut short.\n",
    },
};

enum { COMMAND_COUNT = sizeof COMMANDS / sizeof COMMANDS[0] };

const CommandSpec *command_named(const char *name)
{
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(COMMANDS[i].name, name) == 0) {
            return &COMMANDS[i];
        }
    }
    return NULL;
}

bool command_takes(const CommandSpec *command, FlagId flag)
{
    return (command->flags | TAKES(JSON) | TAKES(HELP)) & 1U << flag;
}

void print_overview(FILE *out)
{
    fputs("dungeonpack bakes dungeons for your own game, or for Crossfire.\n\n"
          "Usage: dungeonpack COMMAND [ARGUMENTS] [FLAGS]\n\nCommands:\n",
          out);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        fprintf(out, "  %-9s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
    }
    fputs("\n'dungeonpack COMMAND --help' tells more, and --version gives the release.\n"
          "Exit status: 0 success, 1 a check failed, 2 bad usage or input, or an I/O error.\n",
          out);
}

void print_command_help(FILE *out, const CommandSpec *command)
{
    fprintf(out, "dungeonpack %s: %s\n\nUsage: dungeonpack %s%s%s [FLAGS]\n\n%s\nFlags:\n",
            command->name, command->summary, command->name, *command->arguments ? " " : "",
            command->arguments, command->details);
    for (int id = 0; id < FLAG_COUNT; id++) {
        const Flag *flag = &FLAGS[id];
        if (!command_takes(command, (FlagId)id)) {
            continue;
        }
        int width = flag->letter ? fprintf(out, "  -%c, ", flag->letter) : fprintf(out, "  ");
        width += fprintf(out, "--%s %s", flag->name, flag->value ? flag->value : "");
        fprintf(out, "%*s%s\n", 21 - width, "", flag->help);
    }
}
