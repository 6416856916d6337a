// Finds styles by name among the built-in or the game's files and the team's.
#pragma once

#include "input/assets.h"
#include "input/inheritance.h"
#include "input/ornaments.h"
#include "input/quest_style.h"
#include "input/templates.h"

// Lists the style files. Part of assets_open().
bool shelf_stock(Assets *assets);

// For a Reader's `stock`. A file has a path such as floorstyles/dirt.style, and is passed over with
// a warning if it cannot be a style.
bool shelf_takes(const Assets *assets, const char *path);
bool shelf_add_file(Assets *assets, Provenance provenance, const char *path, Slice content);
void shelf_add(Assets *assets, const StyleFile *file);

// "floorstyles" and so on.
const char *style_folder(StyleKind kind);

// The file with this name, such as "floorstyles/dirt". If the name is a graded family's, the
// member whose number is nearest to `difficulty`. NULL if there is none.
StyleFile *shelf_find(const Assets *assets, const char *name, int difficulty);
// The same among the files that can be used. It warns `report` of each that it passes over.
StyleFile *shelf_find_usable(const Assets *assets, Log *log, const char *name, int difficulty);
// False, with a warning, for a file of the game's that cannot be read or has no usable entry.
// Any other file counts as usable: its mistakes are the user's to mend, and errors once it is
// loaded. Asking does not make the file one of the pack's inputs.
bool shelf_is_usable(const Assets *assets, Log *log, StyleFile *file);
// These return NULL after an error.
const Style *shelf_load(Assets *assets, StyleKind kind, StyleFile *file);
const Templates *shelf_load_templates(Assets *assets, StyleFile *file);
const Ornaments *shelf_load_ornaments(Assets *assets, StyleFile *file);
const QuestStyle *shelf_load_quest(Assets *assets, StyleFile *file);
const Inheritance *shelf_load_inheritance(Assets *assets, StyleFile *file);

// Reads the file if it has not been read, and gives the name that messages call it by.
bool shelf_read(Assets *assets, StyleFile *file, const char **label);
// The kind that a file's folder gives it, or STYLE_KINDS.
StyleKind style_file_kind(const StyleFile *file);
