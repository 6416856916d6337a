# make fuzz         runs each tests/fuzz/fuzz_NAME.c for FUZZ_SECONDS, and keeps its corpus
# make fuzz-NAME    runs one
# make fuzz-brief   runs each a fixed number of times from a fixed seed
#
# They build in build/fuzz, unless CFLAGS are already a fuzzer's: then they use BUILD's objects.

FUZZ_SECONDS ?= 300
# Tracing comparisons would cost most of the time; the formats' words come in a dictionary instead.
FUZZ_CFLAGS := -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
	-fno-sanitize-coverage=trace-cmp,stack-depth

FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_LONG := $(FUZZ_NAMES:%=fuzz-%)
FUZZ_BRIEF := $(FUZZ_NAMES:%=fuzz-brief-%)

.PHONY: fuzz fuzz-brief $(FUZZ_LONG) $(FUZZ_BRIEF)

ifeq ($(findstring fuzzer-no-link,$(CFLAGS)),)

fuzz fuzz-brief $(FUZZ_LONG) $(FUZZ_BRIEF):
	@tools/setup.sh clang libclang-rt-dev llvm util-linux
	@$(MAKE) $@ BUILD=build/fuzz CC=clang CPPFLAGS=-DARENA_SEPARATE_BLOCKS CFLAGS='$(FUZZ_CFLAGS)'

else

FUZZ_FOLDER := $(BUILD)/tests/fuzz
FUZZ_PROGRAMS := $(FUZZ_NAMES:%=$(FUZZ_FOLDER)/fuzz_%)
FUZZ_SEEDS := $(FUZZ_FOLDER)/seeds
# The sanitizers' fixed address ranges clash with the wider randomisation of newer kernels.
FUZZ_LAUNCHER = $$(setarch -R true 2>/dev/null && echo setarch -R)

BRIEF_RUNS := 1500
fuzz-brief-archive fuzz-brief-catalog fuzz-brief-images fuzz-brief-tiled: BRIEF_RUNS := 10000
fuzz-brief-pack fuzz-brief-kit: BRIEF_RUNS := 700

fuzz: $(FUZZ_LONG)
fuzz-brief: $(FUZZ_BRIEF)

$(FUZZ_PROGRAMS): %: %.o $(FUZZ_FOLDER)/harness.o $(LIBRARY_OBJECTS)
	$(call step,link) $(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LINK_FLAGS)

$(FUZZ_SEEDS)/words: tests/fuzz/seed.sh $(wildcard tests/fuzz/seeds/* manifests/*.*) $(PROGRAM)
	@$(FUZZ_LAUNCHER) $< $(PROGRAM) $(@D)

$(FUZZ_LONG): fuzz-%: $(FUZZ_FOLDER)/fuzz_% $(FUZZ_SEEDS)/words
	@$(FUZZ_LAUNCHER) tests/fuzz/run.sh $< $<.corpus -max_total_time=$(FUZZ_SECONDS)

$(FUZZ_BRIEF): fuzz-brief-%: $(FUZZ_FOLDER)/fuzz_% $(FUZZ_SEEDS)/words
	@rm -rf $<.brief
	@$(FUZZ_LAUNCHER) tests/fuzz/run.sh $< $<.brief -seed=1 -runs=$(BRIEF_RUNS) -reload=0

-include $(FUZZ_PROGRAMS:=.d) $(FUZZ_FOLDER)/harness.d

endif
