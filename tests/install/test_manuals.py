"""The installed man pages and completions agree with the program."""

import json
import re
import shlex

from release import PREFIX, PROJECT, ReleaseCase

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

    def examples(self, page):
        return self.rendered(page).split("EXAMPLES\n")[1].split("SEE ALSO")[0]

    def tags(self, page):
        """The words that head the page's paragraphs."""
        tags = re.findall(r"^\.TP\n(.*)", (MANUALS / page).read_text(), re.MULTILINE)
        return set(re.findall(r"[a-z_]{2,}", " ".join(tags)))

    def keys(self):
        return json.loads(self.run_line("dungeonpack keys --json"))["keys"]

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
        for key in self.keys():
            self.assertIn("{key} (for a {scope}) {help} Takes {takes}.".format(**key),
                          squeezed(page))
        self.write("m", self.examples("man5/dungeonpack-manifest.5"))
        self.assertIn("8 levels", self.run_line("dungeonpack bake m"))

    def test_the_programs_examples_run(self):
        self.assertIn("a rebuild is identical", self.run_line(self.examples("man1/dungeonpack.1")))

    def test_the_programs_page_leads_to_every_other(self):
        see_also = self.rendered("man1/dungeonpack.1").split("SEE ALSO")[1]
        self.assertCountEqual(re.findall(r"(\S+)\(5\)", see_also),
                              [page.stem for page in (MANUALS / "man5").iterdir()])

    def test_the_flows_page_has_each_field_and_its_example_bakes(self):
        page = "man5/dungeonpack-flow.5"
        self.write("m", "generator 2\nstyles ours\nflow keep\n")
        self.write("ours/flows/keep.flow", "room a qqqqqqqq=1\na -- b qqqqqqqq=1\n")
        of_rooms, of_links = re.findall(r"choose from (.*)", self.failure_of("dungeonpack plan m"))
        self.assertLessEqual(set(f"{of_rooms}, {of_links}".split(", ")), self.tags(page))
        self.write("ours/flows/keep.flow", self.examples(page))
        self.assertIn("arena (boss)", self.run_line("dungeonpack show m"))

    def test_the_kits_page_has_each_role_and_its_example_runs(self):
        page = "man5/dungeonpack-kit.5"
        self.assertIn("a rebuild is identical", self.run_line(self.examples(page)))
        roles = json.loads(self.run_line("dungeonpack styles role --kit ember/kit --json"))
        self.assertGreater(len(roles["styles"]), 15)
        self.assertLessEqual({role["name"] for role in roles["styles"]}, self.tags(page))

    def test_the_pages_have_each_property_that_the_manual_of_kits_tabulates(self):
        tables = re.findall(r"^\| (?:Property|The map's property|An object's Class) .*?\n\n",
                            (PROJECT / "docs/kits.md").read_text(), re.MULTILINE | re.DOTALL)
        self.assertEqual(len(tables), 3)
        names = re.findall(r"\w+", " ".join(re.findall(r"^\| (`.*?) \|", "".join(tables), re.M)))
        self.assertLessEqual(set(names), self.tags("man5/dungeonpack-kit.5"))

    def test_the_styles_example_bakes(self):
        self.write("m", "generator 2\nstyles ours\nmonsterstyle raiders\ndungeon_depth 5\n")
        self.write("ours/monsterstyles/raiders.style", self.examples("man5/dungeonpack-style.5"))
        self.run_line("dungeonpack bake m -o pack/ && grep -r 'name orc chief' pack/maps")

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

    def test_both_shells_offer_the_keys(self):
        names = [key["key"] for key in self.keys()]
        self.assertCountEqual(self.bash_offers("keys", ""), names)
        self.assertEqual(self.bash_offers("bake", "--set", "vers"), ["nospace", "version="])
        self.assertCountEqual(re.search(r":key:\((.*)\)", self.zsh_offers("keys", ""))[1].split(),
                              names)
        offered = re.search(r"--set=.*compadd -S = (.*)", self.zsh_offers("bake", "-"))[1]
        self.assertCountEqual(offered.split(), names)

    def test_both_shells_offer_the_kinds_of_style(self):
        styles = json.loads(self.run_line("dungeonpack styles --json"))["styles"]
        kinds = {style["kind"] for style in styles} | {"role"}
        self.assertCountEqual(self.bash_offers("styles", ""), kinds)
        offered = re.search(r":kind:\((.*)\)", self.zsh_offers("styles", ""))[1]
        self.assertCountEqual(offered.split(), kinds)

    def test_zsh_completes_commands_and_their_flags(self):
        self.assertEqual(re.findall(r"^\w+", self.zsh_offers(""), re.MULTILINE), self.commands())
        for command in self.commands():
            offered = re.findall(r"^\*(--[\w-]+)=?\[", self.zsh_offers(command, "-"), re.MULTILINE)
            self.assertEqual(offered, self.flags(command))
