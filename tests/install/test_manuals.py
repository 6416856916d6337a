"""The installed man pages and completions agree with the program."""

import json
import re
import shlex

from release import PREFIX, ReleaseCase

MANUALS = PREFIX / "share/man"


def squeezed(text):
    return " ".join(text.split())


class Manuals(ReleaseCase):
    def commands(self):
        names = re.findall(r"^  (\S+)", self.run_line("dungeonpack --help"), re.MULTILINE)
        self.assertIn("rollback", names)
        return names

    def flag_lines(self, command):
        return self.run_line(f"dungeonpack {command} --help").split("Flags:\n")[1].splitlines()

    def flags(self, command):
        return [re.search(r"--[\w-]+", line)[0] for line in self.flag_lines(command)]

    def rendered(self, page):
        self.run_line(f"mandoc -T lint -W warning '{MANUALS / page}'")
        overstruck = self.run_line(f"mandoc -T ascii -O width=999 '{MANUALS / page}'")
        return re.sub(".\b", "", overstruck)

    def bash_offers(self, *words):
        # Outside a real completion compopt fails, so this one says what it was asked.
        script = (f"source '{PREFIX}/share/bash-completion/completions/dungeonpack'\n"
                  'compopt() { echo "$2"; }\n'
                  f"COMP_WORDS=(dungeonpack {shlex.join(words)}) COMP_CWORD={len(words)}\n"
                  '_dungeonpack dungeonpack "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"\n'
                  'echo "${COMPREPLY[@]}"')
        return self.run_line(script).split()

    def zsh_offers(self, *words):
        self.write("offers.zsh",
                   "setopt extended_glob\n"
                   "_arguments() { print -rl -- $@; }\n"
                   "_describe() { print -rl -- ${(P)2}; }\n"
                   f"words=(dungeonpack {shlex.join(words)}) CURRENT={len(words) + 1}\n"
                   f"fpath=('{PREFIX}/share/zsh/site-functions')\n"
                   "autoload _dungeonpack && _dungeonpack\n")
        return self.run_line("zsh -f offers.zsh")

    def test_the_programs_page_has_each_command_with_its_flags(self):
        sections = re.split(r"^   (?=\w)", self.rendered("man1/dungeonpack.1"), flags=re.MULTILINE)
        described = {section.split()[0]: squeezed(section) for section in sections[1:]}
        self.assertEqual(list(described), self.commands())
        for command, section in described.items():
            self.assertIn(squeezed(" ".join(self.flag_lines(command))), section)

    def test_the_manifests_page_has_each_key_and_its_example_bakes(self):
        page = self.rendered("man5/dungeonpack-manifest.5")
        for key in json.loads(self.run_line("dungeonpack keys --json"))["keys"]:
            self.assertIn("{key} (for a {scope}) {help} Takes {takes}.".format(**key),
                          squeezed(page))
        self.write("m", page.split("EXAMPLES\n")[1].split("SEE ALSO")[0])
        self.assertIn("8 levels", self.run_line("dungeonpack bake m"))

    def test_the_programs_examples_run(self):
        examples = self.rendered("man1/dungeonpack.1").split("EXAMPLES\n")[1].split("SEE ALSO")[0]
        self.assertIn("a rebuild is identical", self.run_line(examples))

    def test_bash_completes_commands_and_their_flags(self):
        self.assertEqual(self.bash_offers(""), self.commands() + ["--help", "--version"])
        self.assertEqual(self.bash_offers("help", "ba"), ["bake"])
        for command in self.commands():
            self.assertEqual(self.bash_offers(command, "-"), self.flags(command))

    def test_bash_completes_a_value_by_its_kind(self):
        self.assertEqual(self.bash_offers("bake", ""), ["default"])
        self.assertEqual(self.bash_offers("bake", "--json", ""), ["default"])
        self.assertEqual(self.bash_offers("bake", "-o", ""), ["default"])
        self.assertEqual(self.bash_offers("bake", "--game", ""), ["dirnames"])
        self.assertEqual(self.bash_offers("bake", "--game", "=", "/u"), ["dirnames"])
        self.assertEqual(self.bash_offers("bake", "-j", ""), [])
        self.assertEqual(self.bash_offers("bake", "--format", "sql,tm"), ["sql,tmx", "sql,tmj"])

    def test_both_shells_offer_the_formats_that_there_are(self):
        offered = self.bash_offers("bake", "--format", "")
        refusal = self.failure_of("dungeonpack init - | dungeonpack bake - --format qqqqqqqq")
        self.assertCountEqual(re.findall(r"\w+", refusal.split("choose from")[1]), offered)
        self.assertIn(f"format {' '.join(offered)}\n", self.zsh_offers("bake", "-"))

    def test_zsh_completes_commands_and_their_flags(self):
        self.assertEqual(re.findall(r"^\w+", self.zsh_offers(""), re.MULTILINE), self.commands())
        for command in self.commands():
            offered = re.findall(r"^\*(--[\w-]+)=?\[", self.zsh_offers(command, "-"), re.MULTILINE)
            self.assertEqual(offered, self.flags(command))
