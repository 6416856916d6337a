# Measures speed and memory. ONLY=TEXT keeps the sections whose name holds TEXT.
# BASELINE=PROGRAM names an earlier build to compare with.
.PHONY: bench

CLOCKED_PROGRAM := $(BUILD)/tests/bench/dungeonpack
STAGE_CLOCK := $(BUILD)/tests/bench/stage_clock.o

$(CLOCKED_PROGRAM): $(STAGE_CLOCK) $(PROGRAM_OBJECTS) $(LIBRARY_OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_FLAGS) \
		$$(nm $< | sed -n 's/.* T __wrap_/-Wl,--wrap=/p')

bench: $(PROGRAM) $(CLOCKED_PROGRAM)
	@python3 -B tests/bench/bench.py --program '$(PROGRAM)' --clocked '$(CLOCKED_PROGRAM)' \
		--game '$(GAME)' --server '$(SERVER)' --only '$(ONLY)' --baseline '$(BASELINE)'

-include $(STAGE_CLOCK:.o=.d)

# Builds and proves a million levels of every kind. It fails if one cannot be made.
.PHONY: soak
soak: $(PROGRAM)
	RANDOM_LEVELS=400000 $(MAKE) --no-print-directory test-unit-exhaustive
	$(PROGRAM) sweep tests/data/everything.manifest --seeds 1..3200
	$(PROGRAM) sweep tests/data/encounters.manifest --seeds 1..1000
	$(PROGRAM) sweep tests/data/encounters_kit.manifest --seeds 1..1000
	$(PROGRAM) sweep tests/data/terrain.manifest --seeds 1..1000
	$(PROGRAM) sweep tests/data/terrain_kit.manifest --seeds 1..1000
	$(PROGRAM) sweep tests/data/branches.manifest --seeds 1..3000
	$(PROGRAM) sweep tests/data/kit.manifest --seeds 1..1000
	$(PROGRAM) sweep tests/data/cyclic.manifest --seeds 1..2000
	$(PROGRAM) sweep tests/data/cyclic_kit.manifest --seeds 1..500
	$(PROGRAM) sweep tests/data/landscapes.manifest --seeds 1..1000
	RANDOM_LEVELS=2500 $(MAKE) --no-print-directory test-unit-landscape_mesh
