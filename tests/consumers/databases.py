"""Empty databases that are used through their own command-line clients."""

import atexit
import functools
import getpass
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from packs import SCRATCH, lack, run, tool

NUMBERS = itertools.count()


class Database:
    client: list
    hex_of = "HEX({})"

    def load(self, script):
        run(*self.client, input=script.read_bytes())

    def rows(self, query):
        output = run(*self.client, input=f"{query};\n".encode())
        return [line.split("\t") for line in output.splitlines()]

    def texts(self, column, rest):
        """A column's values as stored, whatever the client would make of them."""
        rows = self.rows(f"SELECT {self.hex_of.format(column)} {rest}")
        return [bytes.fromhex(value).decode() for value, in rows]


class SQLite(Database):
    def __init__(self):
        self.client = [
            tool("sqlite3"), "-batch", "-bail", "-init", "/dev/null", "-tabs", "-nullvalue", "NULL",
            "-cmd", "PRAGMA foreign_keys = ON", SCRATCH / f"{next(NUMBERS)}.db",
        ]


@functools.cache
def mariadb_socket():
    """Start a server of our own, with no network, which lasts as long as this process."""
    data, socket, log = SCRATCH / "mariadb", SCRATCH / "socket", SCRATCH / "mariadb.log"
    command = [
        tool("mariadbd"), "--no-defaults", f"--datadir={data}", f"--socket={socket}",
        f"--tmpdir={SCRATCH}", f"--log-error={log}", f"--user={getpass.getuser()}",
        "--skip-networking", "--skip-grant-tables", "--innodb-log-file-size=16M",
        "--innodb-flush-log-at-trx-commit=0",
    ]
    data.mkdir()
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    atexit.register(server.wait)
    atexit.register(server.kill)  # runs first; the data is about to be deleted anyway
    deadline = time.monotonic() + 120
    while not socket.exists():
        if server.poll() is not None or time.monotonic() > deadline:
            raise AssertionError(f"MariaDB did not start:\n{log.read_text()}")
        time.sleep(0.05)
    return socket


class MariaDB(Database):
    """Its client and its default character set are Latin-1, so the script must see to UTF-8."""

    mode = "STRICT_ALL_TABLES"

    def __init__(self):
        name = f"test{next(NUMBERS)}"
        self.client = [
            tool("mariadb"), "--no-defaults", "--protocol=socket", f"--socket={mariadb_socket()}",
            "--batch", "--skip-column-names", "--default-character-set=latin1",
            f"--init-command=SET sql_mode = '{self.mode}'",
        ]
        self.rows(f"CREATE DATABASE {name} CHARACTER SET latin1")
        self.client.append(name)


class MariaDBWithoutEscapes(MariaDB):
    mode = "STRICT_ALL_TABLES,NO_BACKSLASH_ESCAPES,ANSI_QUOTES"


@functools.cache
def postgresql():
    """Start a server of our own, as for MariaDB, and give the command that reaches it."""
    servers = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres")) or lack("PostgreSQL")
    programs = servers[-1].parent
    folder = Path(tempfile.mkdtemp(prefix="postgresql-"))
    atexit.register(shutil.rmtree, folder)
    options = {"cwd": folder, "env": {}}
    if os.getuid() == 0:  # which it refuses to run as
        shutil.chown(folder, "nobody")
        options["user"] = "nobody"
    run(programs / "initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale",
        "--no-sync", "data", **options)
    with open(folder / "log", "wb") as log:
        server = subprocess.Popen(
            [programs / "postgres", "-D", "data", "-k", folder, "-h", "", "-p", "5432", "-F"],
            stdout=log, stderr=log, **options)
    atexit.register(server.wait)
    atexit.register(server.send_signal, signal.SIGINT)
    address = [f"--host={folder}", "--port=5432", "--username=test"]
    deadline = time.monotonic() + 120
    while subprocess.run([programs / "pg_isready", "--quiet", *address], env={}).returncode:
        if server.poll() is not None or time.monotonic() > deadline:
            raise AssertionError(f"PostgreSQL did not start:\n{(folder / 'log').read_text()}")
        time.sleep(0.05)
    return ["env", "-i", programs / "psql", *address]


class PostgreSQL(Database):
    hex_of = "ENCODE(CONVERT_TO({}, 'UTF8'), 'hex')"

    def __init__(self):
        name = f"test{next(NUMBERS)}"
        self.client = [
            *postgresql(), "--no-psqlrc", "--quiet", "--no-align", "--tuples-only",
            "--field-separator=\t", "--pset=null=NULL", "--set=ON_ERROR_STOP=1", "postgres",
        ]
        self.rows(f"CREATE DATABASE {name}")
        self.client[-1] = name
