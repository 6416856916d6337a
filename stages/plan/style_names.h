// What a style's name stands for, and which name an unset style gets.
#pragma once

#include "stages/plan/choices.h"

// The file for a name in a kind's folder, or NULL. `subfolder` is "" or ends in a slash.
StyleFile *find_style(const Choices *choices, StyleKind kind, const char *subfolder,
                      const char *name, int difficulty);
// The same among the files that can be used, with a warning of each that is passed over.
StyleFile *find_usable_style(const Choices *choices, StyleKind kind, const char *subfolder,
                             const char *name, int difficulty);
// NULL if the name is `none` or has no usable file, or after an error.
const Style *load_usable_style(const Choices *choices, StyleKind kind, const char *subfolder,
                               const char *name, int difficulty);

// STYLE_KINDS for a key that names no style.
StyleKind style_kind_of(KeyId key);
// Whether the name is `none` or stands for a file that can be used. It warns `report` of others.
bool is_usable_name(Arena *arena, const Assets *assets, Log *log, StyleKind kind, const char *name,
                    int difficulty);
bool suits_as_default(const Choices *choices, StyleKind kind, const char *name);
bool has_exit(const Choices *choices, const char *subfolder, const char *name);

// Of the names that suit as a default, the one with the highest hash that ranks below `above`,
// which may be NULL. NULL if there is none.
const char *next_default_name(const Choices *choices, StyleKind kind, const char *above);
// `usual` if it is not NULL and can be used, else the first default that can, else "none".
const char *usable_default_name(const Choices *choices, StyleKind kind, const char *usual,
                                int difficulty);
// The name that the manifest gives the level, or else the default. One that the manifest itself
// names and that cannot be used is an error.
const char *choose_style_name(const Choices *choices, const LevelPlan *level, StyleKind kind);
