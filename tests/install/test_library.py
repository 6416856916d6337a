"""Programs built against the installed library."""

import ctypes
import re
import signal
import subprocess

from release import PREFIX, PROJECT, ReleaseCase, files_under


class Library(ReleaseCase):
    def build(self, command):
        # The prefix has a blank, which pkg-config escapes for a shell to read.
        self.run_line(f"{command} {self.run_line('pkg-config --cflags --libs dungeonpack')}")

    def build_example(self):
        self.build("cc -std=c11 -Wall -Wextra -Werror -o example "
                   f"'{PROJECT}/examples/bake_and_verify.c'")

    def test_it_defines_the_functions_of_the_header_and_nothing_else(self):
        header = (PREFIX / "include/dungeonpack.h").read_text()
        declared = set(re.findall(r"^(?!typedef)\w.*?\b(dp_\w+)\(", header, re.MULTILINE))
        symbols = self.run_line(f"nm --defined-only --extern-only '{PREFIX}/lib/libdungeonpack.a'")
        self.assertIn("dp_bake", declared)
        self.assertEqual(set(re.findall(r"^\w+ \w (.*)", symbols, re.MULTILINE)), declared)

    def test_the_header_has_each_of_the_programs_commands_and_flags(self):
        header = (PREFIX / "include/dungeonpack.h").read_text()
        flags = set()
        for command in re.findall(r"^  (\S+)", self.run_line("dungeonpack --help"), re.MULTILINE):
            self.assertRegex(header, rf"\ndp_status dp_(folder_)?{command}\(")
            printed = self.run_line(f"dungeonpack {command} --help")
            flags.update(re.findall(r"^  (?:-., )?--(\S+)", printed, re.MULTILINE))
        options = re.findall(r"[\w-]+", " ".join(re.findall(r"^ \*   (.*)", header, re.MULTILINE)))
        # --output and --into are arguments of the functions, and the program itself sets "color".
        self.assertCountEqual(options, flags - {"output", "into", "help"} | {"color"})

    def test_a_program_of_release_1_still_builds_and_runs_with_either_header(self):
        old = PROJECT / "tests/install/release_1"
        digests = (PROJECT / "tests/expected/digests").read_text()
        for folder, include in (("old", f"-I'{old}'"), ("new", "")):
            self.build(f"mkdir -p {folder}/maps && cc -std=c11 -Wall -Wextra -Werror {include} "
                       f"-o {folder}/client '{old}/client.c'")
            digest = self.run_line(f"cd {folder} && ./client '{PROJECT}/manifests/guide.params'")
            self.assertIn(f"\n{digest.strip()} manifests/guide.params\n", digests)

    def test_the_example_bakes_what_the_program_does_and_verifies_it(self):
        self.build_example()
        digest = self.run_line("dungeonpack init m >/dev/null && ./example m pack.zip 2>progress")
        self.assertIn(f"digest {digest}", self.run_line("dungeonpack bake m"))
        progress = (self.folder / "progress").read_text()
        self.assertIn("baking: 5 of 5\n", progress)
        self.assertIn("verifying: ", progress)
        self.write("bad", "xsze 12\n")
        self.assertIn("bad:1: unknown key", self.failure_of("./example bad pack.zip"))

    def test_the_example_is_cancelled_and_the_earlier_pack_stays(self):
        self.build_example()
        # Its progress is more than a pipe holds, so it cannot finish before the signal.
        self.write("m", "[chain c]\ncount 10\ndungeon_depth 5000\nxsize 12\nysize 12\n")
        self.write("out/pack.tar", "earlier")
        with subprocess.Popen(["./example", "m", "out/pack.tar"], cwd=self.folder, text=True,
                              stderr=subprocess.PIPE) as example:
            self.assertIn("baking: ", example.stderr.readline())
            example.send_signal(signal.SIGINT)
            self.assertTrue(example.stderr.read().endswith("cancelled\n"))
        self.assertEqual(example.returncode, 3)
        self.assertEqual(files_under(self.folder / "out"), ["pack.tar"])
        self.assertEqual((self.folder / "out/pack.tar").read_text(), "earlier")

    def test_it_links_into_a_shared_object_in_cpp(self):
        self.write("plugin.cpp", '#include <dungeonpack.h>\n'
                                 'extern "C" const char *release() { return dp_version(); }\n')
        self.build("c++ -Wall -Wpedantic -Werror -shared -fPIC -Wl,-z,defs -o plugin.so plugin.cpp")
        release = ctypes.CDLL(str(self.folder / "plugin.so")).release
        release.restype = ctypes.c_char_p
        self.assertEqual(release().decode() + "\n",
                         self.run_line("pkg-config --modversion dungeonpack"))
