#include "stages/emit/gltf/extras.h"

#include "stages/emit/literals.h"
#include "stages/emit/tiled_syntax.h"

// JSON cannot tell a colour or a file from a string, or 2.0 from 2, so a kit's types are listed.
static void add_types(Buffer *text, TmxProperties extras)
{
    bool any = false;
    for (const TmxProperty *extra = extras.items; extra != LIST_END(extras); extra++) {
        if (is_kits_own(extra)) {
            buffer_add_text(text, any ? "," : ",\"property_types\":{");
            add_json_string(text, extra->name);
            buffer_add_char(text, ':');
            buffer_format(text, "{\"type\":\"%s\",\"custom_type\":", TMX_TYPE_NAMES[extra->type]);
            add_json_string(text, extra->custom_type);
            buffer_add_char(text, '}');
            any = true;
        }
    }
    buffer_add_text(text, any ? "}" : "");
}

void add_extras(Buffer *text, TmxProperties extras)
{
    for (size_t i = 0; i < extras.count; i++) {
        buffer_add_text(text, i ? "," : ",\"extras\":{");
        add_json_string(text, extras.items[i].name);
        buffer_add_char(text, ':');
        add_json_value(text, &extras.items[i], "");
    }
    if (extras.count) {
        add_types(text, extras);
        buffer_add_char(text, '}');
    }
}
