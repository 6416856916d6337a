// `import --update`: brings an earlier import up to date with the game, and keeps what was done to
// it.
#pragma once

#include "core/json.h"
#include "run/crossfire/import/found_exit.h"

typedef enum {
    NEWS_ADDED,
    NEWS_MOVED,
    NEWS_CHANGED,  // the exit has other parameters, and so has its chain now
    NEWS_CONFLICT, // the same, but its chain was edited and is left as it is
    NEWS_VANISHED,
    NEWS_KINDS,
} NewsKind;

typedef struct {
    NewsKind kind;
    const char *chain, *detail;
} News;

typedef struct {
    Manifest manifest;
    Slice text; // as it was read, and then as it is to be
    LIST(News) news;
} Update;

// What an import has found in the game.
typedef struct {
    FoundExits exits;
    bool has_empty_exits; // those without a destination are among them
    Strings unreadable;   // the paths of maps whose exits are not known
} GameExits;

// Reads the manifest into a zeroed update. False after an error.
bool update_start(Log *log, const char *path, Update *update);
void update_finish(Arena *arena, const GameExits *game, Update *update);
Slice update_summary(Arena *arena, const char *path, const Update *update);
// Adds a list for each kind of news.
json_t *json_with_news(Arena *arena, json_t *object, const Update *update);
