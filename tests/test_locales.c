// Names outside ASCII in every container, and the library in a program that has set a locale.
#include "tests/support/test.h"

#include <locale.h>
#include <stdlib.h>

#define COMPOSED "h\xc3\xb6hle"
#define DECOMPOSED "ho\xcc\x88hlen" // as macOS stores it
#define JAPANESE "\xe6\xb4\x9e\xe7\xaa\x9f"
#define LATIN_1 "gew\xf6lbe"

static const char *const PACKS[] = {"p.zip", "p.tar", "p.tar.gz", "p.tar.zst", "p/"};

static void write_project(void)
{
    const char *const names[] = {COMPOSED, DECOMPOSED, JAPANESE};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_file(FORMAT("s/floorstyles/%s.style", names[i]), "cobblestones\n");
    }
    write_file("m", "styles s\nxsize 12\nysize 12\nmap_root /" COMPOSED "\n");
}

// Sets the whole program's locale. Turkish has a decimal comma, and I is not the capital of i.
static void set_turkish(void)
{
    if (shell("localedef -i tr_TR -f ISO-8859-9 ./tr_TR").status != 0) {
        print_message("Skipped a test: it needs Debian's package locales.\n");
        skip();
    }
    setenv("LOCPATH", must_shell("printf %%s \"$PWD\"").output, true);
    CHECK(setlocale(LC_ALL, "tr_TR"));
    unsetenv("LOCPATH");
}

TEST(other_programs_unpack_the_names_without_complaint)
{
    write_project();
    const char *const cases[][2] = {
        {"p.zip", "python3 -m zipfile -e ../p.zip ."},
        {"p.zip", "unzip -q ../p.zip"},
        {"p.tar.gz", "tar xf ../p.tar.gz"},
        {"p.tar.gz", "LC_ALL=C tar xf ../p.tar.gz"},
        {"p.tar.zst", "tar xf ../p.tar.zst"},
        {"p.tar", "python3 -W ignore -m tarfile -e ../p.tar ."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trying("%s", cases[i][1]);
        must_shell("LC_ALL=C dungeonpack bake m -o %s", cases[i][0]);
        Result result = must_shell("export LC_ALL=C.UTF-8; mkdir %zu && cd %zu && %s && cd * && "
                                   "sha256sum -c SHA256SUMS",
                                   i, i, cases[i][1]);
        assert_string_equal(result.messages, "");
        assert_contains(result.output, DECOMPOSED ".style: OK");
    }
}

TEST(a_name_that_is_not_utf8_is_kept_and_not_marked_as_utf8)
{
    write_project();
    write_file("s/floorstyles/" LATIN_1 ".style", "cobblestones\n");
    for (size_t i = 0; i < COUNT_OF(PACKS); i++) {
        must_run("bake m -o %s", PACKS[i]);
        must_run("verify %s --rebuild", PACKS[i]);
    }
    must_shell("python3 -m zipfile -t p.zip");
}

// Python marks the names, and lists the folders too. Each name has a long extra field after it, so
// that some of the headers straddle the parts in which a pipe is read.
TEST(a_zip_that_another_program_marked_is_read_from_a_file_and_a_pipe)
{
    write_project();
    for (int i = 0; i < 60; i++) {
        write_file(FORMAT("s/floorstyles/" DECOMPOSED "%d.style", i), "cobblestones\n");
    }
    must_run("bake m -o " JAPANESE "/");
    write_file("rezip.py", "import pathlib, struct, zipfile\n"
                           "with zipfile.ZipFile('p.zip', 'w') as out:\n"
                           "    for path in pathlib.Path('" JAPANESE "').rglob('*'):\n"
                           "        info = zipfile.ZipInfo.from_file(path)\n"
                           "        info.extra = struct.pack('<HH8000x', 0x6666, 8000)\n"
                           "        out.writestr(info, b'' if path.is_dir() else "
                           "path.read_bytes())\n");
    must_shell("LC_ALL=C.UTF-8 python3 rezip.py");
    must_run("verify p.zip --rebuild");
    must_shell("cat p.zip | dungeonpack verify - --rebuild");
}

TEST(a_zip_with_names_in_a_code_page_is_read_by_its_unicode_fields)
{
    write_project();
    must_run("bake m -o p/");
    write_file("rezip.py",
               "import pathlib, struct, zipfile, zlib\n"
               "with zipfile.ZipFile('p.zip', 'w') as out:\n"
               "    for path in filter(pathlib.Path.is_file, pathlib.Path('p').rglob('*')):\n"
               "        name, plain = bytes(path), str(path).encode('ascii', 'replace')\n"
               "        info = zipfile.ZipInfo(plain.decode())\n"
               "        info.extra = struct.pack('<HHBI', 0x7075, 5 + len(name), 1,\n"
               "                                 zlib.crc32(plain)) + name\n"
               "        out.writestr(info, path.read_bytes())\n");
    must_shell("LC_ALL=C.UTF-8 python3 rezip.py");
    must_run("verify p.zip --rebuild");
}

static void check_same_packs_as_the_program(void)
{
    for (size_t i = 0; i < COUNT_OF(PACKS); i++) {
        trying("%s", PACKS[i]);
        must_run("bake m -o library/%s -j 3", PACKS[i]);
        must_run("verify library/%s --rebuild", PACKS[i]);
        must_shell("dungeonpack bake m -o program/%s", PACKS[i]);
    }
    must_shell("diff -r library program");
}

TEST(a_program_with_a_utf8_locale_gets_the_same_packs)
{
    write_project();
    CHECK(setlocale(LC_ALL, "C.UTF-8"));
    check_same_packs_as_the_program();
    CHECK(setlocale(LC_ALL, "C"));
}

static int count_commas(void *commas, size_t done, size_t total)
{
    (void)done;
    (void)total;
    *(int *)commas += text_equal(FORMAT("%.1f", 0.5), "0,5");
    return 0;
}

TEST(a_turkish_program_gets_the_same_results_and_keeps_its_locale)
{
    write_project();
    const char *sweep = must_run("sweep m --seeds 1..3").output;
    set_turkish();
    check_same_packs_as_the_program();
    assert_string_equal(must_run("sweep m --seeds 1..3").output, sweep);
    int commas = 0;
    dp_session *session = dp_new();
    dp_on_progress(session, count_commas, &commas);
    assert_int_equal(dp_bake(session, "m", "p.zip"), DP_OK);
    dp_free(session);
    CHECK(commas > 0);
    assert_string_equal(FORMAT("%.1f", 0.5), "0,5");
    CHECK(setlocale(LC_ALL, "C"));
}
