"""The SQL script in SQLite and in MariaDB."""

import re
import unittest

from databases import MariaDB, MariaDBWithoutEscapes, SQLite
from packs import AWKWARD_NAMES, PROJECT, awkward, bake_text, engines, every_pack

DOCS = (PROJECT / "docs/sql.md").read_text()
TABLES = ["packs", "chains", "levels", "terrain", "pieces", "objects", "exits"]


def documented_queries():
    return [query.strip("\n;") for query in re.findall(r"```sql\n(.*?)```", DOCS, re.S)]


def loaded(kind, *packs):
    database = kind()
    for pack in packs:
        database.load(pack.script)
    return database


class InAnyDatabase:
    def counts(self, database, pack):
        selects = [f"(SELECT COUNT(*) FROM {name} WHERE pack = '{pack.name}')" for name in TABLES]
        return database.rows("SELECT " + ", ".join(selects))

    def test_every_pack_loads_and_counts_its_monsters_as_the_index_does(self):
        database = self.kind()
        for pack in every_pack():
            database.load(pack.script)
            rows = database.rows(
                "SELECT level, SUM(role = 'monster'), COALESCE(SUM(experience), 0) FROM objects "
                f"WHERE pack = '{pack.name}' GROUP BY level"
            )
            index = [[str(line[key]) for key in ("path", "monsters", "experience")]
                     for line in pack.levels]
            self.assertCountEqual(rows, index, pack.folder.name)

    def test_names_come_back_exactly(self):
        database = loaded(self.kind, awkward())
        for chain, name in AWKWARD_NAMES.items():
            title = f"{name} level 1"
            names = database.texts("name", f"FROM levels WHERE chain = '{chain}'")
            self.assertEqual(names, [title])
            things = f"FROM objects WHERE level = '/awkward/{chain}/level1' AND role ="
            sign, = database.texts("message", f"{things} 'sign'")
            self.assertTrue(sign.startswith(f"This is {title}.\n"), sign)
            keys = database.texts("name", f"{things} 'key'")
            self.assertEqual({key.partition(" key of ")[2] for key in keys}, {title})

    def test_packs_share_a_database_and_loading_one_again_replaces_it(self):
        both = loaded(self.kind, engines(), awkward(), engines())
        for pack in (engines(), awkward()):
            self.assertEqual(self.counts(both, pack), self.counts(loaded(SQLite, pack), pack))
        self.assertEqual(both.rows("SELECT pack FROM packs ORDER BY 1"), [["awkward"], ["engines"]])

    def test_packs_whose_names_differ_in_case_stay_apart(self):
        database = loaded(self.kind, engines(), bake_text("upper", "pack ENGINES\n"))
        self.assertCountEqual(database.rows("SELECT pack FROM packs"), [["ENGINES"], ["engines"]])

    def test_the_documented_queries_run_and_agree_with_sqlite(self):
        database, reference = loaded(self.kind, engines()), loaded(SQLite, engines())
        self.assertIn("Loot by depth", DOCS)
        self.assertGreater(len(documented_queries()), 1)
        for query in documented_queries():
            rows = database.rows(query)
            self.assertGreater(len(rows), 1, query)
            self.assertEqual(rows, reference.rows(query), query)


class InSQLite(InAnyDatabase, unittest.TestCase):
    kind = SQLite

    def test_the_docs_describe_every_column(self):
        database = loaded(SQLite, engines())
        tables = database.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
        self.assertEqual([name for name, in tables], TABLES)
        for table in TABLES:
            section = DOCS.partition(f"### {table}\n")[2].partition("\n#")[0]
            for column, in database.rows(f"SELECT name FROM pragma_table_info('{table}')"):
                self.assertTrue(column in ("pack", "level") or f"`{column}`" in section,
                                f"{table}.{column}")


class InMariaDB(InAnyDatabase, unittest.TestCase):
    kind = MariaDB


class InMariaDBWithoutBackslashEscapes(InAnyDatabase, unittest.TestCase):
    kind = MariaDBWithoutEscapes
