# make setup-browser   installs Chromium, its driver and ESLint
# make test-browser    uses reports in headless Chromium; ONLY=TEXT keeps the tests whose name holds TEXT
# make lint-web        lints the report's script
#
# They are a large download, so `make test` and `make lint` leave them out.
.PHONY: setup-browser test-browser lint-web

setup-browser: $(filter setup,$(MAKECMDGOALS))
	@tools/setup.sh chromium chromium-driver eslint python3

test-browser: $(PROGRAM) $(filter setup-browser setup-engines,$(MAKECMDGOALS))
	@PROGRAM='$(PROGRAM)' python3 -B tests/browser/run.py '$(ONLY)' test_report

# NODE_PATH lets a Node.js that is not Debian's find the modules of Debian's ESLint.
lint-web: $(filter setup-browser setup-engines,$(MAKECMDGOALS))
	@NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --no-eslintrc --max-warnings 0 --format unix \
		--config tests/browser/eslint.json pipeline/run/report/web
