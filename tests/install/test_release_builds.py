"""Runs the rules of docs/release-builds.md, as they are printed there."""

from release import PROJECT, ReleaseCase

MANIFEST = 'xsize 14\nysize 14\nstyles "our #1 $tyles"\nfloorstyle ours\n'
FLOORS = "our #1 $tyles/floorstyles"


def printed_block(language):
    page = (PROJECT / "docs/release-builds.md").read_text()
    return page.split(f"```{language}\n")[1].split("```")[0]


class ReleaseBuilds(ReleaseCase):
    def setUp(self):
        super().setUp()
        self.write("crypts.manifest", MANIFEST)
        self.write(f"{FLOORS}/ours.style", "cobblestones\n")
        self.write("Makefile", printed_block("make"))

    def date_all_back(self):
        """So that the next change is newer than the pack, however coarse the clock."""
        self.run_line("find . -exec touch -d 2001-01-01 {} +")

    def test_make_fails_for_as_long_as_the_digest_has_drifted(self):
        self.run_line("make accept")
        self.assertIn("1 of 1 level proven", self.run_line("rm -r dist && make"))
        self.date_all_back()
        self.assertIn("up to date", self.run_line("make"))
        self.write(f"{FLOORS}/ours.style", "flagstone\n")
        for _ in range(2):
            self.assertIn("not the expected", self.failure_of("make"))
        self.run_line("make accept && make")

    def test_a_failed_accept_keeps_the_digest(self):
        digest = self.run_line("make --silent accept && cat crypts.digest")
        self.write("crypts.manifest", "xsze 14\n")
        self.assertIn("unknown key", self.failure_of("make accept"))
        self.assertEqual(self.run_line("cat crypts.digest"), digest)

    def test_the_ci_step_fails_when_the_digest_has_drifted(self):
        step = printed_block("yaml").split("run: |\n")[1]
        self.run_line("make accept && rm -r dist")
        self.assertIn("a rebuild is identical", self.run_line(step))
        self.write("crypts.manifest", MANIFEST + "random_seed 2\n")
        self.assertIn("not the expected", self.failure_of(step))

    def test_ninja_bakes_again_when_a_style_is_added_or_deleted(self):
        self.write("build.ninja", printed_block("ninja"))
        self.assertIn("all proven", self.run_line("ninja"))
        added = f"'{FLOORS}/more.style'"
        for change in (f"echo flagstone > {added}", f"rm {added}"):
            self.assertIn("no work to do", self.run_line("ninja"))
            # Ninja keeps the pack's time itself, so the change waits for the clock to pass it.
            self.run_line("until touch now && [ now -nt dist/crypts.tar.gz ]; do :; done")
            self.assertIn("all proven", self.run_line(f"{change} && ninja"))
