#include "crossfire/placements.h"

#include "input/placement.h"
#include "input/style_list.h"

static bool matches(Slice pattern, const char *name)
{
    return pattern.length && pattern.bytes[pattern.length - 1] == '*'
               ? strncmp(name, pattern.bytes, pattern.length - 1) == 0
               : slice_is(pattern, name);
}

Placement usual_placement(Assets *assets, const char *archetype)
{
    const File *table = built_in_file(assets, "crossfire/placements");
    Slice rest = table ? table->content : slice_of("");
    Placement placement = {0};
    for (Slice line; slice_line(&rest, &line);) {
        if (matches(slice_word(&line, " "), archetype)) {
            Source source = in_file(table->path);
            for (Field field; style_list_field(assets->log, source, &line, &field);) {
                read_placement(assets->log, source, (Fields){&field, 1, 1}, &placement);
            }
            break;
        }
    }
    return placement;
}
