# make test-unit        runs every cmocka suite; with -j, several at once
# make test-unit-NAME   runs tests/test_NAME.c; ONLY='pattern*' picks some of its tests
# make test             also runs the targets that tests/*/*.mk add to TEST_TARGETS
#
# A build with other flags needs a folder of its own: make test-unit BUILD=build/clang CC=clang

SERVER := build/server

SUITES := $(patsubst tests/test_%.c,%,$(wildcard tests/test_*.c))
SUITE_PROGRAMS := $(SUITES:%=$(BUILD)/tests/test_%)
SUITE_TARGETS := $(SUITES:%=test-unit-%)
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TEST_OBJECTS := $(SUITE_PROGRAMS:=.o) $(SUPPORT_OBJECTS)

.PHONY: test test-unit $(SUITE_TARGETS) cmocka

-include tests/*/*.mk

test: test-unit $(TEST_TARGETS)
test-unit: $(SUITE_TARGETS)
$(TEST_OBJECTS): | cmocka
# Optimising the tests' own code further takes longer than it saves. Flags given to make still win.
$(TEST_OBJECTS): CFLAGS += -O1
ifneq ($(TEST_TARGETS),)
$(TEST_TARGETS): | libraries
endif

cmocka: libraries
	@pkg-config --exists cmocka || { \
		echo "pkg-config cannot find: cmocka. On Debian, 'make setup' installs it." >&2; exit 1; }

# The program's table of commands comes too, so that a test can give a command as a user types it.
$(SUITE_PROGRAMS): %: %.o $(SUPPORT_OBJECTS) $(BUILD)/pipeline/cli/commands.o $(LIBRARY_OBJECTS)
	$(call step,link) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_FLAGS) \
		$$(pkg-config --libs cmocka)

# A suite's output is held back, so that suites which run at once do not mix theirs.
$(SUITE_TARGETS): test-unit-%: $(BUILD)/tests/test_% $(PROGRAM)
	@if GAME='$(GAME)' $< '$(ONLY)' > $<.log 2>&1; \
	then sed -n -e 's/^\[  PASSED  \] \(.*\)/$*: passed \1/p' -e 's/^Skipped.*/$*: &/p' $<.log; \
	else cat $<.log; exit 1; fi

# These write thousands of files or sync hundreds of times, which on a busy disk takes minutes.
test-unit-deploy test-unit-season test-unit-later_game: export TMPDIR := $(firstword $(wildcard /dev/shm) /tmp)

-include $(TEST_OBJECTS:.o=.d)

.PHONY: lint lint-format lint-tidy lint-warnings lint-python lint-shell lint-structure

sources_named = $(sort $(shell find $(wildcard pipeline stages tests tools examples dist/packaging .ci) -name '$1'))
IN_PARALLEL = xargs -P "$$(nproc)" -I {}

lint: lint-structure lint-format lint-warnings lint-python lint-shell lint-tidy

lint-format: | libraries
	@clang-format --dry-run -Werror $(call sources_named,*.[ch])

# By default the analyser follows 225,000 steps in each function, which takes a third of CI's time.
ANALYSER_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=40000

lint-tidy: | cmocka
	@printf '%s\n' $(call sources_named,*.c) | \
		$(IN_PARALLEL) clang-tidy --quiet {} -- $(SOURCE_FLAGS) $(ANALYSER_FLAGS) -fno-caret-diagnostics

lint-warnings: | cmocka
	@for compiler in gcc clang; do printf '%s\n' $(call sources_named,*.c) | \
		$(IN_PARALLEL) $$compiler -fsyntax-only -Werror $(SOURCE_FLAGS) $(WARNINGS) {} || exit; done

lint-python: | libraries
	@flake8 --max-line-length 100 $(call sources_named,*.py)
	@mypy --strict --cache-dir $(BUILD)/mypy $(wildcard tools/*.py)

lint-shell: | libraries
	@shellcheck .ci/run $(call sources_named,*.sh) $(call sources_named,*.bash)

lint-structure:
	@tools/check_structure.py
