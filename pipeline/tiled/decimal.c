#include "tiled/decimal.h"

#include "core/numbers.h"

#include <inttypes.h>

enum { PLACES = 6, LARGEST_EXPONENT = 1000 };

static bool take_one_of(Slice *rest, char one, char other)
{
    bool found = rest->length && (rest->bytes[0] == one || rest->bytes[0] == other);
    if (found) {
        *rest = slice_from(*rest, 1);
    }
    return found;
}

static Slice take_digits(Slice *rest)
{
    Slice digits = {rest->bytes, 0};
    while (digits.length < rest->length && is_digit(rest->bytes[digits.length])) {
        digits.length++;
    }
    *rest = slice_from(*rest, digits.length);
    return digits;
}

// Counts through both parts of a number, which goes on with zeros for ever.
static int digit_at(Slice whole, Slice fraction, size_t at)
{
    if (at < whole.length) {
        return whole.bytes[at] - '0';
    }
    return at - whole.length < fraction.length ? fraction.bytes[at - whole.length] - '0' : 0;
}

static Decimal millionths(Slice whole, Slice fraction, int exponent)
{
    int64_t kept = (int64_t)whole.length + exponent + PLACES;
    if (kept < 0) {
        return 0;
    }
    Decimal sum = 0;
    for (size_t at = 0; at < (size_t)kept; at++) {
        if (sum >= DECIMAL_MAX / 10) {
            return DECIMAL_MAX;
        }
        sum = sum * 10 + digit_at(whole, fraction, at);
    }
    return sum + (digit_at(whole, fraction, (size_t)kept) >= 5);
}

bool decimal_parse(Slice text, Decimal *value)
{
    bool negative = take_one_of(&text, '-', '-');
    Slice whole = take_digits(&text);
    if (!whole.length || (whole.length > 1 && whole.bytes[0] == '0')) {
        return false;
    }
    bool has_point = take_one_of(&text, '.', '.');
    Slice fraction = take_digits(&text);
    if (has_point && !fraction.length) {
        return false;
    }
    int64_t exponent = 0;
    if (take_one_of(&text, 'e', 'E') ? !slice_to_int(text, &exponent) : text.length > 0) {
        return false;
    }
    Decimal size =
        millionths(whole, fraction, clamp_int(exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT));
    *value = negative ? -size : size;
    return true;
}

const char *decimal_text(Arena *arena, Decimal value)
{
    Decimal size = value < 0 ? -value : value;
    char *text = text_format(arena, "%s%" PRId64 ".%0*" PRId64, value < 0 ? "-" : "",
                             size / DECIMAL_UNIT, PLACES, size % DECIMAL_UNIT);
    size_t length = strlen(text);
    while (text[length - 1] == '0') {
        length--;
    }
    text[text[length - 1] == '.' ? length - 1 : length] = '\0';
    return text;
}

Decimal decimal_product(Decimal a, Decimal b)
{
    return a * b / DECIMAL_UNIT;
}
