# make setup-consumers   installs Tiled, SQLite and MariaDB's programs
# make test-consumers    gives them baked packs; ONLY=TEXT keeps the tests whose name holds TEXT
#
# They are a large download, so `make test` leaves them out.
.PHONY: setup-consumers test-consumers

# The -core packages hold the programs alone, with no service that installing could start.
CONSUMER_PACKAGES := tiled sqlite3 mariadb-server-core mariadb-client-core python3 python3-pil
# Debian's own, which is the one that sees python3-pil.
SYSTEM_PYTHON ?= /usr/bin/python3

setup-consumers: $(filter setup,$(MAKECMDGOALS))
	@tools/setup.sh $(CONSUMER_PACKAGES)

test-consumers: $(PROGRAM) $(filter setup-consumers,$(MAKECMDGOALS))
	@PROGRAM='$(PROGRAM)' GAME='$(GAME)' $(SYSTEM_PYTHON) -B tests/consumers/run.py '$(ONLY)'
