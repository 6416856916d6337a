"""The SQL script in SQLite, MariaDB and PostgreSQL."""

import re
import unittest

from databases import MariaDB, MariaDBWithoutEscapes, PostgreSQL, SQLite
from packs import AWKWARD_NAMES, PROJECT, SCRATCH, awkward, bake_text, engines, every_pack

DOCS = (PROJECT / "docs/sql.md").read_text()
TABLES = ["packs", "chains", "levels", "terrain", "pieces", "objects", "exits"]
ADDED_TABLES = ["rooms", "relief", "own_objects", "properties", "material_properties"]
LONG_NAME = "é" * 40000


def documented_queries():
    return [query.strip("\n;") for query in re.findall(r"```sql\n(.*?)```", DOCS, re.S)]


def loaded(kind, *packs):
    database = kind()
    for pack in packs:
        database.load(pack.script)
    return database


def extremes():
    """A monster whose name, message and experience are past the usual columns' limits."""
    style = SCRATCH / "extremes/monsterstyles/huge.style"
    style.parent.mkdir(parents=True, exist_ok=True)
    style.write_text(f"orc name={LONG_NAME} exp={2**40 + 1}\n", encoding="utf-8")
    return bake_text("extremes", "generator 2\nstyles extremes\nmonsterstyle huge\nformat sql\n")


class InAnyDatabase:
    generators = (1, 2)

    def counts(self, database, pack):
        selects = [f"(SELECT COUNT(*) FROM {name} WHERE pack = '{pack.name}')" for name in TABLES]
        return database.rows("SELECT " + ", ".join(selects))

    def test_every_pack_loads_and_counts_its_monsters_as_the_index_does(self):
        database = self.kind()
        for pack in (pack for pack in every_pack() if pack.generator in self.generators):
            database.load(pack.script)
            rows = database.rows(
                "SELECT level, COUNT(experience), COALESCE(SUM(experience), 0) FROM objects "
                f"WHERE pack = '{pack.name}' GROUP BY level"
            )
            index = [[str(line[key]) for key in ("path", "monsters", "experience")]
                     for line in pack.levels]
            self.assertCountEqual(rows, index, pack.folder.name)

    def test_names_come_back_exactly(self):
        for generator in self.generators:
            self.check_names(loaded(self.kind, awkward(generator)))

    def check_names(self, database):
        for chain, name in AWKWARD_NAMES.items():
            title = f"{name} level 1"
            names = database.texts("name", f"FROM levels WHERE chain = '{chain}'")
            self.assertEqual(names, [title])
            things = f"FROM objects WHERE level = '/awkward/{chain}/level1' AND role ="
            sign, = database.texts("message", f"{things} 'sign'")
            self.assertTrue(sign.startswith(f"This is {title}.\n"), sign)
            keys = database.texts("name", f"{things} 'key'")
            self.assertEqual({key.partition(" key of ")[2] for key in keys}, {title})

    def test_a_long_name_and_much_experience_come_back_whole(self):
        database = loaded(self.kind, extremes())
        monsters = "FROM objects WHERE role = 'monster'"
        self.assertEqual(set(database.texts("name", monsters)), {LONG_NAME})
        self.assertEqual(database.rows(f"SELECT DISTINCT experience {monsters}"), [[f"{2**40+1}"]])

    def test_packs_share_a_database_and_loading_one_again_replaces_it(self):
        oldest = engines(generator=self.generators[0])
        both = loaded(self.kind, oldest, awkward(2), engines(generator=2), oldest)
        for pack in (oldest, awkward(2)):
            self.assertEqual(self.counts(both, pack), self.counts(loaded(SQLite, pack), pack))
        self.assertEqual(both.rows("SELECT pack FROM packs ORDER BY 1"), [["awkward"], ["engines"]])

    def test_packs_whose_names_differ_in_case_stay_apart(self):
        upper = bake_text("upper", "generator 2\npack ENGINES\n")
        database = loaded(self.kind, engines(generator=2), upper)
        self.assertCountEqual(database.rows("SELECT pack FROM packs"), [["ENGINES"], ["engines"]])

    def test_the_documented_queries_run_and_agree_with_sqlite(self):
        database, reference = (loaded(kind, engines(generator=2)) for kind in (self.kind, SQLite))
        self.assertIn("Loot by depth", DOCS)
        self.assertGreater(len(documented_queries()), 1)
        for query in documented_queries():
            rows = database.rows(query)
            self.assertGreater(len(rows), 1, query)
            self.assertEqual(rows, reference.rows(query), query)


class InSQLite(InAnyDatabase, unittest.TestCase):
    kind = SQLite

    def test_the_docs_describe_every_column(self):
        database = loaded(SQLite, engines(generator=2))
        tables = database.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
        self.assertEqual([name for name, in tables], TABLES + ADDED_TABLES)
        for table in TABLES + ADDED_TABLES:
            section = DOCS.partition(f"### {table}\n")[2].partition("\n#")[0]
            for column, in database.rows(f"SELECT name FROM pragma_table_info('{table}')"):
                self.assertTrue(column in ("pack", "level") or f"`{column}`" in section,
                                f"{table}.{column}")


class InMariaDB(InAnyDatabase, unittest.TestCase):
    kind = MariaDB


class InMariaDBWithoutBackslashEscapes(InAnyDatabase, unittest.TestCase):
    kind = MariaDBWithoutEscapes


class InPostgreSQL(InAnyDatabase, unittest.TestCase):
    kind = PostgreSQL
    generators = (2,)
