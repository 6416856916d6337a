# make          builds build/dungeonpack and its library, and installs nothing; V=1 shows how
# make setup    installs the Debian packages that are missing
# make pack     bakes two examples into dist/, and writes a page that shows the first
# make test     runs the tests
# make bench    measures speed and memory
# make lint     checks formatting, the linters and strict warnings
# make install, uninstall, dist and deb are in dist/packaging/packaging.mk

VERSION := 2.0.0
BUILD ?= build
CFLAGS ?= -O3 -g
GAME ?= /usr/share/games/crossfire
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

LIBRARIES := libarchive zlib nettle jansson libpng expat libzstd
BUILD_PACKAGES := gcc libc6-dev pkg-config libarchive-dev zlib1g-dev nettle-dev libjansson-dev \
	libpng-dev libexpat1-dev libzstd-dev
TEST_PACKAGES := libcmocka-dev python3 crossfire-common crossfire-maps \
	libcurl3-gnutls libpython3.11 locales strace time util-linux unzip zstd

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla -Wundef \
	-Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wwrite-strings
# Expanded only where they are used, so that `make setup pack` finds what setup has just installed.
SOURCE_FLAGS = -std=c11 -pthread -D_GNU_SOURCE -DZLIB_CONST -D_FILE_OFFSET_BITS=64 \
	-DDUNGEONPACK_VERSION='"$(VERSION)"' -Ipipeline -I. $$(pkg-config --cflags $(LIBRARIES))
LINK_FLAGS = -pthread $$(pkg-config --libs $(LIBRARIES))
# So that the library can be linked into a plug-in too, at no cost in inlining.
CODE_FLAGS := -fPIC -fno-semantic-interposition
# At -O3, gcc 12 vectorises a sum of four bools wrongly, which would change levels.
CODE_FLAGS += -fno-tree-slp-vectorize

# These start a command, and print "VERB WHAT" or "VERB target" in its place.
say = $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,@printf '%-8s%s\n' $1 $2;)
step = $(call say,$1,$@)

PROGRAM_SOURCES := $(wildcard pipeline/cli/*.c)
LIBRARY_SOURCES := $(filter-out $(PROGRAM_SOURCES),$(sort $(shell find pipeline stages -name '*.c')))
EMBEDDED_FOLDERS := styles pipeline/run/report/web manifests/starter/kit
EMBEDDED := $(shell find $(EMBEDDED_FOLDERS) -type f ! -name '.*' ! -name '*~') \
	manifests/starter/starter.manifest
PROGRAM_OBJECTS := $(PROGRAM_SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
PROGRAM := $(BUILD)/dungeonpack
LIBRARY := $(BUILD)/libdungeonpack.a

# The README's two commands use every processor, unless -j says otherwise.
ifeq ($(MAKELEVEL)$(filter-out setup pack test,$(or $(MAKECMDGOALS),all)),0)
MAKEFLAGS += -j$(shell nproc)
endif

.PHONY: all setup libraries pack clean
.DELETE_ON_ERROR:

all: $(PROGRAM) $(LIBRARY)

# Baking needs neither the game nor the tests' tools, so `make setup pack` leaves those out.
setup:
ifeq ($(sort $(MAKECMDGOALS)),pack setup)
	@tools/setup.sh $(BUILD_PACKAGES)
else
	@tools/setup.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@tools/fetch_server.sh $(SERVER)
endif

libraries: $(filter setup,$(MAKECMDGOALS))
	@missing=; for library in $(LIBRARIES); do \
		pkg-config --exists $$library 2>/dev/null || missing="$$missing $$library"; done; \
	[ -z "$$missing" ] || { \
		echo "pkg-config cannot find:$$missing. On Debian, 'make setup' installs them." >&2; exit 1; }

$(PROGRAM): $(PROGRAM_OBJECTS) $(LIBRARY_OBJECTS)
	$(call step,link) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_FLAGS)

# One object in which only dp_* is global, so that no other name can clash with a user's. For that
# it must be machine code, which gcc's -flto gives only when asked, and clang's always.
MACHINE_CODE = $(shell $(CC) -flinker-output=nolto-rel -E - </dev/null >/dev/null 2>&1 && \
	echo -flinker-output=nolto-rel)
$(BUILD)/dungeonpack.o: $(LIBRARY_OBJECTS)
	$(call step,join) $(CC) $(filter-out -fsanitize=%,$(CFLAGS)) $(CODE_FLAGS) $(MACHINE_CODE) \
		-r -nostdlib -Wl,--build-id=none -o $@ $^ && \
		$(OBJCOPY) --wildcard --keep-global-symbol='dp_*' --remove-section=.group $@

$(LIBRARY): $(BUILD)/dungeonpack.o
	$(call step,archive) $(AR) rcsD $@ $<

$(BUILD)/%.o: %.c Makefile | libraries
	@mkdir -p $(@D)
	$(call step,compile) $(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) \
		-MMD -MP -c -o $@ $<

# The folders are named too, so that removing a style counts as a change.
$(BUILD)/embedded.c: tools/embed.sh $(EMBEDDED) $(shell find $(EMBEDDED_FOLDERS) -type d)
	@mkdir -p $(@D)
	@tools/embed.sh $(EMBEDDED) > $@

$(BUILD)/embedded.o: $(BUILD)/embedded.c pipeline/input/embedded.h | libraries
	$(call step,compile) $(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

pack: $(PROGRAM)
	$(PROGRAM) bake manifests/starter/starter.manifest
	$(PROGRAM) bake manifests/crypts.manifest
	$(PROGRAM) report manifests/starter/starter.manifest -o dist/starter.html

clean:
	rm -rf $(BUILD)

# Not required, since dist/ is also where packs land, and may have been cleared out.
-include dist/packaging/packaging.mk
include tests/tests.mk
-include $(PROGRAM_OBJECTS:.o=.d) $(LIBRARY_OBJECTS:.o=.d)
