# make setup-consumers   installs Tiled, the glTF validator, Godot and three databases
# make test-consumers    gives them baked packs; ONLY=TEXT keeps the tests whose name holds TEXT
#
# They are a large download, so `make test` leaves them out.
.PHONY: setup-consumers test-consumers

# The -core packages hold the programs alone, with no service that installing could start. PostgreSQL
# has no such package, so Debian makes a local cluster, which the tests never use.
CONSUMER_PACKAGES := tiled sqlite3 mariadb-server-core mariadb-client-core python3 python3-pil
CONSUMER_PACKAGES += postgresql godot3-server
# Debian's own, which is the one that sees python3-pil.
SYSTEM_PYTHON ?= /usr/bin/python3
GLTF_VALIDATOR := gltf-validator@2.0.0-dev.3.10
NPM_PREFIX := build/npm

setup-consumers: $(filter setup,$(MAKECMDGOALS))
	@tools/setup.sh $(CONSUMER_PACKAGES)
	@{ command -v node && command -v npm; } >/dev/null || tools/setup.sh nodejs npm
	@[ -d $(NPM_PREFIX)/node_modules/gltf-validator ] || { mkdir -p $(NPM_PREFIX) && \
		npm install --prefix $(NPM_PREFIX) --no-save --no-package-lock --ignore-scripts \
			--no-audit --no-fund --no-update-notifier $(GLTF_VALIDATOR); }

test-consumers: $(PROGRAM) $(filter setup-consumers,$(MAKECMDGOALS))
	@PROGRAM='$(PROGRAM)' GAME='$(GAME)' NODE_MODULES='$(NPM_PREFIX)/node_modules' \
		$(SYSTEM_PYTHON) -B tests/consumers/run.py '$(ONLY)'
