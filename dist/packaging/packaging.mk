# make install     under DESTDIR and PREFIX; make uninstall undoes it
# make dist        writes the source tarball into dist/
# make deb         writes a Debian package into dist/; make setup-deb installs its tools
.PHONY: install uninstall dist deb setup-deb

PREFIX ?= /usr/local
# Not every shell expands the ~ in PREFIX=~/.local.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BASH_COMPLETION_DIR ?= $(DATADIR)/bash-completion/completions
ZSH_COMPLETION_DIR ?= $(DATADIR)/zsh/site-functions

PACKAGING := dist/packaging
MAN_PAGES := $(patsubst $(PACKAGING)/%.in,$(BUILD)/%,$(wildcard $(PACKAGING)/*.[15].in))

# $(call each_installed,ACTION) calls ACTION with each file's mode, source and destination.
define each_installed
$(call $1,755,$(PROGRAM),$(BINDIR)/dungeonpack)
$(call $1,644,$(LIBRARY),$(LIBDIR)/libdungeonpack.a)
$(call $1,644,pipeline/dungeonpack.h,$(INCLUDEDIR)/dungeonpack.h)
$(call $1,644,$(BUILD)/dungeonpack.pc,$(LIBDIR)/pkgconfig/dungeonpack.pc)
$(call $1,644,$(BUILD)/dungeonpack.1,$(MANDIR)/man1/dungeonpack.1)
$(call $1,644,$(BUILD)/dungeonpack-manifest.5,$(MANDIR)/man5/dungeonpack-manifest.5)
$(call $1,644,$(BUILD)/dungeonpack-kit.5,$(MANDIR)/man5/dungeonpack-kit.5)
$(call $1,644,$(BUILD)/dungeonpack-flow.5,$(MANDIR)/man5/dungeonpack-flow.5)
$(call $1,644,$(BUILD)/dungeonpack-style.5,$(MANDIR)/man5/dungeonpack-style.5)
$(call $1,644,$(PACKAGING)/completion.bash,$(BASH_COMPLETION_DIR)/dungeonpack)
$(call $1,644,$(PACKAGING)/completion.zsh,$(ZSH_COMPLETION_DIR)/_dungeonpack)
endef
install_file = $(call say,install,'$(DESTDIR)$3') install -D -m $1 $2 '$(DESTDIR)$3'
remove_file = $(call say,remove,'$(DESTDIR)$3') rm -f '$(DESTDIR)$3'

install: all $(BUILD)/dungeonpack.pc $(MAN_PAGES)
	$(call each_installed,install_file)

uninstall:
	$(call each_installed,remove_file)

# These remove their file first, since `sudo make install` may have left one that is root's.
$(MAN_PAGES): $(BUILD)/%: $(PACKAGING)/%.in $(PACKAGING)/man_page.sh $(PROGRAM)
	$(call step,write) rm -f $@ && $(PACKAGING)/man_page.sh $(PROGRAM) $< > $@

# Phony, since PREFIX may differ from one run to the next. The library is static only, so what it
# needs is not private. A blank in a path must reach pkg-config escaped.
.PHONY: $(BUILD)/dungeonpack.pc
$(BUILD)/dungeonpack.pc:
	@mkdir -p $(@D) && rm -f $@
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' | \
		sed 's/[ #]/\\&/g' > $@
	@printf '%s\n' 'Name: dungeonpack' \
		'Description: Bakes proven dungeon chains into versioned archives' \
		'Version: $(VERSION)' 'Requires: $(LIBRARIES)' \
		'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -ldungeonpack -pthread' >> $@

dist:
	@$(PACKAGING)/source_tarball.sh $(VERSION)

setup-deb: $(filter setup,$(MAKECMDGOALS))
	@tools/setup.sh $(BUILD_PACKAGES) dpkg-dev

deb: libraries $(filter setup-deb,$(MAKECMDGOALS))
	@MAKE='$(MAKE)' $(PACKAGING)/deb.sh $(VERSION) $(BUILD)/deb
