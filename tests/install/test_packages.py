"""make install, uninstall, dist and deb."""

import re
import shutil

from release import (
    COMPILER_LOG, FLAGS, PREFIX, SCRATCH, ReleaseCase, files_under, shell, tarball, unpack_sources)

INSTALLED = [
    "bin/dungeonpack",
    "include/dungeonpack.h",
    "lib/libdungeonpack.a",
    "lib/pkgconfig/dungeonpack.pc",
    "share/bash-completion/completions/dungeonpack",
    "share/man/man1/dungeonpack.1",
    "share/man/man5/dungeonpack-flow.5",
    "share/man/man5/dungeonpack-kit.5",
    "share/man/man5/dungeonpack-manifest.5",
    "share/man/man5/dungeonpack-style.5",
    "share/zsh/site-functions/_dungeonpack",
]


class Packages(ReleaseCase):
    def assert_bakes(self, program):
        printed = self.run_line(
            f"'{program}' init && '{program}' bake dungeon.manifest --format crossfire,tmx && "
            f"'{program}' verify dist/* --rebuild && '{program}' report dist/*")
        self.assertIn("5 of 5 levels proven", printed)
        printed = self.run_line(
            f"'{program}' init --kit game && '{program}' bake game/starter.manifest -o pack/ && "
            f"'{program}' verify pack --rebuild")
        self.assertIn("12 of 12 levels proven", printed)
        self.assertIn("tiled/kit/images/monsters.png", files_under(self.folder / "pack"))

    def test_the_installed_program_bakes_with_the_sources_gone(self):
        self.assert_bakes(PREFIX / "bin/dungeonpack")

    def test_everyone_can_read_what_is_installed_whatever_the_umask(self):
        self.assertEqual(files_under(PREFIX), INSTALLED)
        for path in PREFIX.rglob("*"):
            runnable = path.is_dir() or path.parent.name == "bin"
            self.assertEqual(path.stat().st_mode & 0o777, 0o755 if runnable else 0o644, path)

    def test_the_compiler_and_its_flags_are_the_users(self):
        calls = [line.split() for line in COMPILER_LOG.read_text().splitlines()]
        compiles = [call for call in calls if "-c" in call]
        [link] = [call for call in calls if "build/dungeonpack" in call]
        self.assertGreater(len(compiles), 100)
        for call in compiles:
            self.assertLessEqual({FLAGS["CFLAGS"], FLAGS["CPPFLAGS"]}, set(call))
        self.assertLessEqual({FLAGS["CFLAGS"], FLAGS["LDFLAGS"]}, set(link))

    def test_make_prints_short_lines(self):
        self.assertIn("build/dungeonpack\n", self.build_output)
        self.assertLess(max(map(len, self.build_output.splitlines())), 80)

    def test_destdir_stages_and_uninstall_removes_only_what_was_installed(self):
        staged = shutil.copytree(SCRATCH / "staged", self.folder / "staged")
        self.assertEqual(files_under(staged), [f"opt/dp/{path}" for path in INSTALLED])
        settings = (staged / "opt/dp/lib/pkgconfig/dungeonpack.pc").read_text()
        self.assertIn("libdir=/opt/dp/lib\n", settings)
        self.assertNotIn(str(SCRATCH), settings)
        self.write("staged/opt/dp/bin/other", "")
        sources = unpack_sources(self.folder / "sources")
        shell(f"make uninstall DESTDIR='{staged}' PREFIX=/opt/dp", sources)
        self.assertEqual(files_under(staged), ["opt/dp/bin/other"])

    def test_the_tarball_gives_itself_again_whatever_lies_about(self):
        sources = unpack_sources(self.folder / "sources")
        self.write("sources/build/left.o", "")
        self.write("sources/dist/pack/pack.json", "")
        shell("chmod -R go= . && touch README.md && umask 077 && make dist", sources, TZ="NZ-13")
        self.assertEqual((sources / "dist" / tarball().name).read_bytes(), tarball().read_bytes())

    def test_clones_give_the_same_tarball_under_any_umask_and_time_zone(self):
        shell("git init -q && git add . && git -c user.name=test -c user.email=test@test.invalid "
              "commit -qm test", unpack_sources(self.folder / "origin"))
        self.run_line("git clone -q origin a && make -C a dist", TZ="UTC")
        self.run_line("umask 077 && git clone -q origin b && touch -d 2001-01-01 b/Makefile b/junk "
                      "&& make -C b dist", TZ="NZ-13")
        self.run_line("cmp a/dist/*.tar.gz b/dist/*.tar.gz")
        self.assertEqual(self.run_line("git -C a status --porcelain"), "")
        self.assertEqual(self.run_line("tar -tf a/dist/*.tar.gz"),
                         self.run_line(f"tar -tf '{tarball()}'"))

    def test_the_packaged_program_bakes(self):
        self.run_line(f"dpkg-deb -x '{SCRATCH}/package.deb' root")
        self.assertIn("usr/share/man/man1/dungeonpack.1.gz", files_under(self.folder / "root"))
        self.assert_bakes(self.folder / "root/usr/bin/dungeonpack")

    def test_the_package_has_all_that_is_installed_and_all_that_its_manual_links_to(self):
        self.run_line(f"dpkg-deb -x '{SCRATCH}/package.deb' root")
        packaged = {path.name.removesuffix(".gz") for path in (self.folder / "root").rglob("*")}
        self.assertLessEqual({path.split("/")[-1] for path in INSTALLED}, packaged)
        documents = self.folder / "root/usr/share/doc/dungeonpack"
        links = [page.parent / link for page in documents.rglob("*.md")
                 for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())]
        self.assertGreater(len(links), 100)
        self.assertEqual([link for link in links if not link.exists()], [])
        self.run_line(f"root/usr/bin/dungeonpack bake '{documents}/manifests/crypts.manifest'")

    def test_the_package_has_the_programs_version_and_depends_on_its_libraries(self):
        field = f"dpkg-deb --field '{SCRATCH}/package.deb'"
        self.assertEqual("dungeonpack " + self.run_line(f"{field} Version"),
                         self.run_line("dungeonpack --version"))
        depends = {part.split()[0] for part in self.run_line(f"{field} Depends").split(",")}
        needed = self.run_line(f"objdump -p '{PREFIX}/bin/dungeonpack' | sed -n 's/ *NEEDED *//p'")
        self.assertGreaterEqual(len(needed.split()), 6)
        for library in needed.split():
            owners = self.run_line(f"dpkg-query --search '*/{library}' | cut -d: -f1").split()
            self.assertTrue(depends.intersection(owners), library)
