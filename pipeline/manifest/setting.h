// One key with its value, read from and written to a manifest's line.
#pragma once

#include "core/files.h"
#include "core/random.h"
#include "manifest/condition.h"
#include "manifest/keys.h"

typedef struct {
    KeyId key;
    Source source;
    Scope section; // the kind of section that it stands in
    int low, high; // numbers, switches and decimals; equal unless it is a range
    Seed seed;
    const char *text; // names, paths, texts and single words; a seed in decimal
    Strings words;
    Conditions conditions;
    File file; // that `file` names, once it is read; `text` is then its path in the pack's source
} Setting;

// Reads `value`, which has lost its quotes and comment. NULL, with an error, if it is wrong.
Setting *setting_parse(Log *log, Source source, KeyId key, Slice value);
// The value as the canonical form has it.
const char *setting_value(Arena *arena, const Setting *setting);

// Whether `name` is a VALUE_NAME.
bool is_safe_name(Slice name);
// Reads `A`, or `A..B` with or without blanks, into two slices.
void split_range(Slice text, Slice *low, Slice *high);
