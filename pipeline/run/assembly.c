#include "run/assembly.h"

#include "stages/pack/pack.h"

typedef struct {
    Log *log;
    const Plan *plan;
    Encoding encoding;
    const Recipient *recipient;
    Arena *scratch; // for one chain, and after the chains for one file
    ChainOutline chain;
    Table sheets; // by name
    Strings sheet_names;
} Assembly;

// Forgets whatever is in the scratch arena.
static bool send_files(Assembly *assembly, Files files)
{
    Parcel parcel = {.files = files};
    parcel_seal(assembly->scratch, assembly->encoding.packing, &parcel);
    bool taken = assembly->recipient->take_parcel(assembly->recipient->context, &parcel);
    arena_reset(assembly->scratch);
    return taken;
}

static bool send_script(const Assembly *assembly, Slice text)
{
    return !text.length || assembly->recipient->take_script(assembly->recipient->context, text);
}

static bool end_chain(Assembly *assembly)
{
    Files files = {0};
    if (assembly->chain.levels.count) {
        write_chain_files(assembly->scratch, &assembly->chain, assembly->encoding.formats, &files);
    }
    assembly->chain = (ChainOutline){0};
    return send_files(assembly, files);
}

static void outline_levels(Assembly *assembly, const FinishedLevel *finished)
{
    Arena *arena = assembly->scratch;
    if (!assembly->chain.name) {
        assembly->chain.name = text_copy(arena, slice_of(finished->plan.chain));
        assembly->chain.kit = finished->plan.game->kit;
    }
    for (size_t i = 0; i < finished->count; i++) {
        const Level *level = &finished->built[i].level;
        PUSH(arena, assembly->chain.levels,
             (LevelOutline){text_copy(arena, slice_of(level->plan->path)), level->grid.width,
                            level->grid.height, level->plan->parent != NULL});
    }
}

// There are only as many sheets as the game has faces and archetypes, however many levels there
// are.
static void remember_sheets(Assembly *assembly, Sheets sheets)
{
    Arena *arena = assembly->log->arena;
    for (size_t i = 0; i < sheets.count; i++) {
        const Sheet *used = sheets.items[i];
        if (!table_get(&assembly->sheets, slice_of(used->name))) {
            Sheet *kept = sheet_new(arena, assembly->encoding.context.images, used->kind,
                                    slice_of(used->subject));
            table_put(arena, &assembly->sheets, kept->name, kept);
            PUSH(arena, assembly->sheet_names, kept->name);
        }
    }
}

static void *encode_level(const void *assembly, const FinishedLevel *level)
{
    return level_files(&((const Assembly *)assembly)->encoding, level);
}

static bool take_level(void *context, const FinishedLevel *level)
{
    Assembly *assembly = context;
    const Recipient *recipient = assembly->recipient;
    const LevelFiles *files = level->prepared;
    if (!text_equal(assembly->chain.name, level->plan.chain) && !end_chain(assembly)) {
        return false;
    }
    outline_levels(assembly, level);
    remember_sheets(assembly, files->sheets);
    return recipient->take_parcel(recipient->context, &files->parcel) &&
           send_script(assembly, files->script) &&
           recipient->note_level(recipient->context, level, files);
}

static bool send_patched_maps(Assembly *assembly)
{
    Files maps = patched_files(assembly->log->arena, assembly->plan);
    bool sent = true;
    for (size_t i = 0; sent && i < maps.count; i++) {
        sent = send_files(assembly, (Files){&maps.items[i], 1, 1});
    }
    return sent;
}

static void note_image_file(const Assembly *assembly, const Sheet *sheet)
{
    Assets *assets = assembly->plan->assets;
    const GameImage *image =
        sheet->kind == SHEET_GAME
            ? game_image(assembly->encoding.context.images, slice_of(sheet->subject))
            : NULL;
    if (image && image->own_file) {
        assets_record_game_file(assets, image->own_file, image->png);
        log_input(assets->log, path_join(assets->log->arena, assets->game_folder, image->own_file));
    }
}

static bool send_sheet(Assembly *assembly, const Sheet *sheet)
{
    note_image_file(assembly, sheet);
    Log local = {.arena = assembly->scratch};
    Image image;
    if (!sheet_image(&local, assembly->encoding.context.images, sheet, &image)) {
        log_merge(assembly->log, &local);
        return false;
    }
    File file = {text_format(local.arena, SHEETS_FOLDER "%s.png", sheet->name),
                 image_to_png(local.arena, &image)};
    return send_files(assembly, (Files){&file, 1, 1});
}

static bool send_sheets(Assembly *assembly)
{
    strings_sort(&assembly->sheet_names);
    bool sent = true;
    for (size_t i = 0; sent && i < assembly->sheet_names.count; i++) {
        Slice name = slice_of(assembly->sheet_names.items[i]);
        sent = send_sheet(assembly, table_get(&assembly->sheets, name));
    }
    return sent;
}

// `sent` has the paths of those that went before, since tiles may share an image.
static bool send_kit_file(Assembly *assembly, Table *sent, File file)
{
    if (!table_add(assembly->log->arena, sent, file.path)) {
        return true;
    }
    file.path = text_format(assembly->scratch, KIT_FILES_FOLDER "%s", file.path);
    return send_files(assembly, (Files){&file, 1, 1});
}

static bool send_kit_image(Assembly *assembly, Table *sent, const TmxImage *image)
{
    return send_kit_file(assembly, sent, (File){image->path, image->content});
}

// All of them, so that a designer finds those of any tileset.
static bool send_kit_files(Assembly *assembly)
{
    const KitTiles *kit = assembly->plan->assets->game->kit;
    if (!kit || !formats_use_sheets(assembly->plan->formats)) {
        return true;
    }
    bool taken = true;
    Table sent = {0};
    for (size_t i = 0; taken && i < kit->tilesets.count; i++) {
        const TmxTileset *tileset = kit->tilesets.items[i].tileset;
        taken = !tileset->image || send_kit_image(assembly, &sent, tileset->image);
        for (size_t t = 0; !tileset->image && taken && t < tileset->tiles.count; t++) {
            taken = send_kit_image(assembly, &sent, tileset->tiles.items[t].picture.image);
        }
    }
    for (size_t i = 0; taken && i < kit->named_files.count; i++) {
        taken = send_kit_file(assembly, &sent, kit->named_files.items[i]);
    }
    return taken;
}

static PackOutline outline_pack(Arena *arena, const Plan *plan)
{
    PackOutline pack = {plan->name, plan->seed, plan->generator->number, {0}};
    for (size_t i = 0; i < plan->chains.count; i++) {
        const Chain *chain = &plan->chains.items[i];
        PUSH(arena, pack.chains, (ChainExtent){chain->name, chain->first, chain->last});
    }
    return pack;
}

bool assemble(Command *command, const Plan *plan, const Packing *packing,
              const Recipient *recipient)
{
    Assembly assembly = {.log = command->log,
                         .plan = plan,
                         .encoding = {{plan->name, NULL}, plan->formats, packing},
                         .recipient = recipient,
                         .scratch = arena_child(command->arena)};
    Drive drive = {.plan = plan,
                   .count = plan->level_count,
                   .context = &assembly,
                   .prepare = encode_level,
                   .take = take_level};
    if (formats_use_sheets(plan->formats) &&
        !assets_load_images(plan->assets, &assembly.encoding.context.images)) {
        return false;
    }
    const Script *script = formats_script(plan->formats);
    Buffer start = {.arena = command->arena};
    if (script) {
        PackOutline pack = outline_pack(command->arena, plan);
        script->write_start(&pack, &start);
    }
    return send_script(&assembly, buffer_slice(&start)) && drive_levels(command, &drive) &&
           end_chain(&assembly) && send_patched_maps(&assembly) && send_sheets(&assembly) &&
           send_kit_files(&assembly) && send_script(&assembly, slice_of(script ? script->end : ""));
}
