// A quest's names and texts: lines of `key NAME`, `boss NAME`, and one line for each text.
#pragma once

#include "core/log.h"

typedef enum {
    TEXT_WAY_ON,
    TEXT_HOARD,
    TEXT_SEALS_TALE,
    TEXT_BOSS_TALE,
    TEXT_KEY_ON_LEVEL,
    TEXT_KEY_IN_SIDE_DUNGEON,
    TEXT_SEALS_AHEAD,
    TEXT_SEAL,
    TEXT_LAIR,
    QUEST_TEXTS,
} QuestText;

typedef enum {
    BLANK_DUNGEON,
    BLANK_PRIZE,
    BLANK_LAST,
    BLANK_SEALS,
    BLANK_BOSS,
    BLANK_KEY,
    BLANK_LEVEL,
    BLANKS
} Blank;

typedef struct {
    Strings keys, bosses;
    const char *texts[QUEST_TEXTS];
} QuestStyle;

// NULL after errors.
const QuestStyle *quest_style_parse(Log *log, const char *file, Slice content);
// Appends the text with its blanks filled in, as one line of a message.
void add_quest_text(Buffer *message, const char *text, const char *const values[BLANKS]);
