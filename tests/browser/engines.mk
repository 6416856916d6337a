# make setup-engines   installs what setup-browser does, the Phaser that the example pins, Excalibur and three.js
# make test-engines    gives them baked packs in headless Chromium; ONLY=TEXT keeps the tests whose name holds TEXT
# make lint-phaser     lints examples/phaser
.PHONY: setup-engines test-engines lint-phaser

# A folder of its own, since npm removes the packages that it was not asked for.
ENGINES_PREFIX := build/engines
EXCALIBUR := excalibur@0.32.0 @excaliburjs/plugin-tiled@0.32.0
THREE := three@0.160.0

setup-engines: setup-browser
	@{ command -v node && command -v npm; } >/dev/null || tools/setup.sh nodejs npm
	@mkdir -p $(ENGINES_PREFIX) && cp examples/phaser/package.json $(ENGINES_PREFIX)
	@npm install --prefix $(ENGINES_PREFIX) --no-package-lock --ignore-scripts --no-audit --no-fund \
		--no-update-notifier $(EXCALIBUR) $(THREE)

test-engines: $(PROGRAM) $(filter setup-engines,$(MAKECMDGOALS))
	@PROGRAM='$(PROGRAM)' NODE_MODULES='$(ENGINES_PREFIX)/node_modules' \
		python3 -B tests/browser/run.py '$(ONLY)' test_phaser test_excalibur test_three

lint-phaser: $(filter setup-browser setup-engines,$(MAKECMDGOALS))
	@NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --no-eslintrc --max-warnings 0 --format unix \
		--config tests/browser/eslint.json --parser-options sourceType:module examples/phaser
