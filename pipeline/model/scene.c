#include "model/scene.h"

// Most of a level is the same few floors and walls, which need one copy each.
enum { RECENT_COPIES = 127 };

typedef struct {
    const Entity *original, *copy;
} Copied;

static const char *copy_of_text(Arena *arena, const char *text)
{
    return text ? text_copy(arena, slice_of(text)) : NULL;
}

static const Entity *entity_copy(Arena *arena, const Entity *original)
{
    Entity *copy = arena_copy(arena, original, sizeof *original);
    const char **const texts[] = {&copy->kind, &copy->name, &copy->message,    &copy->look,
                                  &copy->lock, &copy->wire, &copy->target.map, &copy->loot.list};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = copy_of_text(arena, *texts[i]);
    }
    copy->family.bytes = text_copy(arena, copy->family);
    COPY_ITEMS(arena, copy->parts);
    copy->native = copy->entry = NULL;
    copy->properties = (Fields){0};
    copy->contents = (Entities){0};
    for (size_t i = 0; i < original->contents.count; i++) {
        const Entity *item = entity_copy(arena, original->contents.items[i]);
        PUSH(arena, copy->contents, item);
    }
    return copy;
}

// As much as a picture needs.
static const Art *art_copy(Arena *arena, const Art *original)
{
    Art *art = arena_copy(arena, original, sizeof *original);
    size_t squares = (size_t)art->width * (size_t)art->height;
    COPY_ITEMS(arena, art->layers);
    for (TmxLayer *layer = art->layers.items; layer != LIST_END(art->layers); layer++) {
        layer->name = copy_of_text(arena, layer->name);
        layer->gids =
            layer->gids ? arena_copy(arena, layer->gids, squares * sizeof(uint32_t)) : NULL;
        COPY_ITEMS(arena, layer->objects);
        for (size_t i = 0; i < layer->objects.count; i++) {
            COPY_ITEMS(arena, layer->objects.items[i].points);
        }
    }
    return art;
}

Scene scene_copy(Arena *arena, const Scene *scene)
{
    Copied recent[RECENT_COPIES] = {{0}};
    PlacedList *lists = NEW_ARRAY(arena, PlacedList, scene->list_count);
    for (size_t list = 0; list < scene->list_count; list++) {
        size_t count = scene->lists[list].count;
        Placed *placed = arena_copy(arena, scene->lists[list].items, count * sizeof(Placed));
        lists[list] = (PlacedList){placed, count, count};
        for (size_t i = 0; i < count; i++) {
            Copied *copied = &recent[(uintptr_t)placed[i].entity % RECENT_COPIES];
            if (copied->original != placed[i].entity) {
                *copied = (Copied){placed[i].entity, entity_copy(arena, placed[i].entity)};
            }
            placed[i].entity = copied->copy;
        }
    }
    size_t squares = (size_t)scene->width * (size_t)scene->height;
    PlacedArts art = scene->art;
    COPY_ITEMS(arena, art);
    for (size_t i = 0; i < art.count; i++) {
        art.items[i].art = art_copy(arena, art.items[i].art);
    }
    return (Scene){
        .width = scene->width,
        .height = scene->height,
        .entry = scene->entry,
        .lists = lists,
        .list_count = scene->list_count,
        .heights = scene->heights ? arena_copy(arena, scene->heights, squares * sizeof(int)) : NULL,
        .kit = scene->kit,
        .tile_seed = scene->tile_seed,
        .art = art};
}
