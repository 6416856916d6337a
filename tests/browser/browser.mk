# make setup-browser   installs Chromium, its driver, Firefox and ESLint
# make test-browser    uses reports in both, headless; ONLY=TEXT keeps the tests whose name holds TEXT
# make test-chromium, test-firefox   do so in one of them
# make lint-web        lints the report's script
#
# They are a large download, so `make test` and `make lint` leave them out.
.PHONY: setup-browser test-browser test-chromium test-firefox lint-web

setup-browser: $(filter setup,$(MAKECMDGOALS))
	@tools/setup.sh chromium chromium-driver firefox-esr eslint python3

test-browser: test-chromium test-firefox

test-chromium test-firefox: test-%: $(PROGRAM) $(filter setup-browser setup-engines,$(MAKECMDGOALS))
	@PROGRAM='$(PROGRAM)' TEST_BROWSER=$* python3 -B tests/browser/run.py '$(ONLY)' \
		test_report test_report_map test_report_figures

# NODE_PATH lets a Node.js that is not Debian's find the modules of Debian's ESLint.
lint-web: $(filter setup-browser setup-engines,$(MAKECMDGOALS))
	@NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --no-eslintrc --max-warnings 0 --format unix \
		--config tests/browser/eslint.json pipeline/run/report/web
