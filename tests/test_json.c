// The JSON parser, which hands Jansson the text within an array of its own.
#include "tests/support/test.h"

TEST(only_one_whole_object_or_array_is_json)
{
    const char *const texts[] = {"",      " ",   "1",    "\"a\"", "{},{}",  "{}]",
                                 "{}],[", "[[]", "{} x", "{\"a",  "{\"a\\", ",{}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        trying("%s", texts[i]);
        CHECK(!json_parse(test_arena, slice_of(texts[i])));
    }
    CHECK(json_is_array(parse_json(" []\r\n")));
}

TEST(strings_of_any_length_come_out_whole)
{
    for (int length = 0; length < 2100; length += 1 + length / 16) {
        const json_t *object = parse_json(FORMAT("{\"a\": \"%s\"}", repeated("x\\\"", length)));
        assert_string_equal(json_text(object, "a"), repeated("x\"", length));
    }
}
