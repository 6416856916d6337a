#include "manifest/setting.h"

#include "core/bounds.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static bool is_name_character(char c)
{
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '-';
}

bool is_safe_name(Slice name)
{
    for (size_t i = 0; i < name.length; i++) {
        if (!is_name_character(name.bytes[i]) && name.bytes[i] != '.') {
            return false;
        }
    }
    return name.length > 0 && name.length <= MAX_NAME_LENGTH && name.bytes[0] != '.' &&
           name.bytes[0] != '-';
}

void split_range(Slice text, Slice *low, Slice *high)
{
    const char *dots = memmem(text.bytes, text.length, "..", 2);
    size_t before = dots ? (size_t)(dots - text.bytes) : text.length;
    *low = slice_trim((Slice){text.bytes, before});
    *high = dots ? slice_trim(slice_from(text, before + 2)) : *low;
}

// In millionths.
static bool parse_decimal(Slice text, int64_t *value)
{
    int64_t unit = DECIMAL_ONE;
    bool past_point = false;
    size_t digits = 0;
    *value = 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        if (c == '.' && !past_point) {
            past_point = true;
            continue;
        }
        unit /= past_point ? 10 : 1;
        if (!is_digit(c) || *value > INT32_MAX || (unit == 0 && c != '0')) {
            return false;
        }
        *value = *value * (past_point ? 1 : 10) + (c - '0') * unit;
        digits++;
    }
    return digits > 0;
}

static bool parse_numbers(Slice text, const ManifestKey *key, Setting *setting)
{
    bool (*parse)(Slice, int64_t *) = key->kind == VALUE_DECIMAL ? parse_decimal : slice_to_int;
    Slice low_text = text;
    Slice high_text = text;
    if (key->kind != VALUE_NUMBER) {
        split_range(text, &low_text, &high_text);
    }
    int64_t low;
    int64_t high;
    if (!parse(low_text, &low) || !parse(high_text, &high) || low > high) {
        return false;
    }
    if (key->kind == VALUE_SWITCH) {
        setting->low = low != 0;
        setting->high = high != 0 || low != 0;
        return true;
    }
    setting->low = (int)low;
    setting->high = (int)high;
    return low >= key->low && high <= key->high;
}

static bool parse_switch(const char *word, const ManifestKey *key, Setting *setting)
{
    static const char *const NO_THEN_YES[] = {"no", "yes", "false", "true", "off", "on", "n", "y"};
    for (size_t i = 0; i < COUNT_OF(NO_THEN_YES); i++) {
        if (text_equal(word, NO_THEN_YES[i])) {
            setting->low = setting->high = (int)(i % 2);
            return true;
        }
    }
    return parse_numbers(slice_of(word), key, setting);
}

static bool parse_treasure_words(Slice rest, Setting *setting)
{
    if (slice_is(rest, "random")) {
        return true;
    }
    for (Slice word; (word = slice_word(&rest, " \t,+|")).length;) {
        int bit = 0;
        while (bit < TREASURE_BITS && !slice_is(word, TREASURE_WORDS[bit])) {
            bit++;
        }
        if (bit == TREASURE_BITS) {
            return false;
        }
        setting->low |= 1 << bit;
    }
    setting->high = setting->low;
    return setting->low != 0;
}

static bool parse_seed(Arena *arena, Slice text, Setting *setting)
{
    int64_t approximately;
    if (!slice_to_int(text, &approximately)) {
        return false;
    }
    const char *digits = text_copy(arena, text);
    errno = 0;
    if (approximately < 0) {
        int64_t seed = strtoll(digits, NULL, 10);
        setting->seed = (Seed)seed;
        setting->text = errno ? NULL : text_format(arena, "%" PRId64, seed);
    } else {
        setting->seed = strtoull(digits, NULL, 10);
        setting->text = errno ? NULL : text_format(arena, "%" PRIu64, setting->seed);
    }
    return setting->text != NULL;
}

static bool is_semantic_version(const char *text)
{
    for (int part = 0; part < 3; part++) {
        size_t digits = strspn(text, "0123456789");
        if (!digits || (digits > 1 && *text == '0') || (part < 2 && text[digits] != '.')) {
            return false;
        }
        text += digits + (part < 2 ? 1 : 0);
    }
    // Each further identifier follows a '-' (pre-release), a '+' (build) or a '.' within one.
    bool in_build = false;
    for (bool first = true; *text; first = false) {
        if (*text == '+' ? in_build : *text != (first ? '-' : '.')) {
            return false;
        }
        in_build = in_build || *text == '+';
        const char *identifier = ++text;
        while (is_name_character(*text) && *text != '_') {
            text++;
        }
        if (text == identifier) {
            return false;
        }
    }
    return true;
}

static bool parse_map_path(Arena *arena, Slice text, Setting *setting)
{
    while (text.length && text.bytes[text.length - 1] == '/') {
        text.length--;
    }
    const char *typed = text_copy(arena, text);
    setting->text = typed[0] == '/' ? typed : text_format(arena, "/%s", typed);
    // To the server, "/!" and "/@" are orders to generate a map, not paths.
    return strlen(setting->text) <= MAX_MAP_PATH_LENGTH && path_stays_inside(setting->text + 1) &&
           setting->text[1] != '!' && setting->text[1] != '@';
}

static bool parse_words(Arena *arena, Slice rest, Setting *setting)
{
    if (memchr(rest.bytes, '"', rest.length)) {
        return false;
    }
    for (Slice word; (word = slice_word(&rest, " \t,")).length;) {
        PUSH(arena, setting->words, text_lower(arena, word));
    }
    setting->text = setting->words.count ? setting->words.items[0] : NULL;
    return setting->words.count > 0;
}

static bool parse_quest(Arena *arena, Slice rest, const ManifestKey *key, Setting *setting)
{
    setting->text = "none";
    if (slice_is(rest, "none")) {
        return true;
    }
    for (Slice word; (word = slice_word(&rest, " \t,+")).length;) {
        int64_t seals;
        if (slice_is(word, "boss") && !setting->high) {
            setting->high = 1;
        } else if (slice_is(word, "seals") && !setting->low &&
                   slice_to_int(slice_word(&rest, " \t,+"), &seals) && seals >= key->low &&
                   seals <= key->high) {
            setting->low = (int)seals;
        } else {
            return false;
        }
    }
    setting->text =
        setting->low ? text_format(arena, "seals %d%s", setting->low, setting->high ? " boss" : "")
                     : "boss";
    return setting->low || setting->high;
}

static bool parse_level(Arena *arena, Slice text, const ManifestKey *key, Setting *setting)
{
    const char *colon = memchr(text.bytes, ':', text.length);
    if (!colon) {
        return false;
    }
    size_t before = (size_t)(colon - text.bytes);
    setting->text = text_copy(arena, slice_trim((Slice){text.bytes, before}));
    return is_safe_name(slice_of(setting->text)) &&
           parse_numbers(slice_from(text, before + 1), key, setting);
}

static bool parse_value(Arena *arena, Slice text, const ManifestKey *key, Setting *setting)
{
    switch (key->kind) {
    case VALUE_NUMBER:
    case VALUE_RANGE:
    case VALUE_DECIMAL:
        return parse_numbers(text, key, setting);
    case VALUE_SWITCH:
        return parse_switch(text_lower(arena, text), key, setting);
    case VALUE_TREASURE:
        return is_digit(text.bytes[0])
                   ? parse_numbers(text, key, setting)
                   : parse_treasure_words(slice_of(text_lower(arena, text)), setting);
    case VALUE_SEED:
        return parse_seed(arena, text, setting);
    case VALUE_WORD:
        return parse_words(arena, text, setting) && setting->words.count == 1;
    case VALUE_WORDS:
        return parse_words(arena, text, setting);
    case VALUE_CONDITIONS:
        return conditions_parse(arena, setting->source, text, &setting->conditions);
    case VALUE_QUEST:
        return parse_quest(arena, slice_of(text_lower(arena, text)), key, setting);
    case VALUE_LEVEL:
        return parse_level(arena, text, key, setting);
    case VALUE_MAP_PATH:
        return parse_map_path(arena, text, setting);
    case VALUE_NAME:
        setting->text = text_copy(arena, text);
        return is_safe_name(text);
    case VALUE_VERSION:
        setting->text = text_copy(arena, text);
        return text.length <= MAX_NAME_LENGTH && is_semantic_version(setting->text);
    case VALUE_TEXT:
        break;
    }
    setting->text = text_copy(arena, text);
    return text.length <= (size_t)key->high;
}

Setting *setting_parse(Log *log, Source source, KeyId key, Slice value)
{
    Arena *arena = log->arena;
    Setting *setting = NEW(arena, Setting);
    setting->key = key;
    setting->source = source;
    if (value.length && parse_value(arena, value, &KEYS[key], setting)) {
        return setting;
    }
    const char *usage = key_usage(arena, &KEYS[key]);
    if (value.length) {
        log_error(log, source, "%s cannot be '%.*s': it takes %s", KEYS[key].name, QUOTED(value),
                  usage);
    } else {
        log_error(log, source, "%s has no value: it takes %s", KEYS[key].name, usage);
    }
    return NULL;
}

static const char *number_text(Arena *arena, ValueKind kind, int value)
{
    if (kind != VALUE_DECIMAL) {
        return text_format(arena, "%d", value);
    }
    char *text = text_format(arena, "%d.%06d", value / DECIMAL_ONE, value % DECIMAL_ONE);
    for (size_t end = strlen(text) - 1; text[end] == '0' && text[end - 1] != '.'; end--) {
        text[end] = '\0';
    }
    return text;
}

static const char *numbers_text(Arena *arena, ValueKind kind, const Setting *setting)
{
    const char *low = number_text(arena, kind, setting->low);
    if (setting->low != setting->high) {
        return text_format(arena, "%s..%s", low, number_text(arena, kind, setting->high));
    }
    if (kind == VALUE_SWITCH) {
        return setting->low ? "yes" : "no";
    }
    return low;
}

// In a spelling that reads back as `text`.
static const char *as_typed(Arena *arena, const char *text)
{
    if (!strpbrk(text, "#\"") && !strchr("=:\xe2", text[0]) &&
        slice_trim(slice_of(text)).length == strlen(text)) {
        return text;
    }
    // A text that holds a quote can only have been typed without quotes round it.
    return strchr(text, '"') ? text_format(arena, "= %s", text)
                             : text_format(arena, "\"%s\"", text);
}

const char *setting_value(Arena *arena, const Setting *setting)
{
    ValueKind kind = KEYS[setting->key].kind;
    Strings conditions = {0};
    for (size_t i = 0; i < setting->conditions.count; i++) {
        PUSH(arena, conditions, condition_text(arena, &setting->conditions.items[i]));
    }
    if (conditions.count) {
        return text_join(arena, conditions, ", ");
    }
    if (setting->words.count) {
        return as_typed(arena, text_join(arena, setting->words, " "));
    }
    if (kind == VALUE_LEVEL) {
        return text_format(arena, "%s:%s", setting->text, numbers_text(arena, kind, setting));
    }
    if (setting->text) {
        return as_typed(arena, setting->text);
    }
    return numbers_text(arena, kind, setting);
}
