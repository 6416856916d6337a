# The library with which tests make the program's calls fail. It takes no CFLAGS, since it is
# loaded before a sanitizer is ready.
$(BUILD)/tests/mishap.so: tests/mishaps/mishap.c | libraries
	@mkdir -p $(@D)
	$(call step,compile) $(CC) -std=c11 -D_GNU_SOURCE $(WARNINGS) -O1 -fPIC -shared -o $@ $<

test-unit-mishaps: $(BUILD)/tests/mishap.so

# The example is a program that has the library and none of dungeonpack's own precautions.
$(BUILD)/tests/bake_and_verify: examples/bake_and_verify.c $(LIBRARY)
	@mkdir -p $(@D)
	$(call step,link) $(CC) -Ipipeline $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_FLAGS)

test-unit-library_memory: $(BUILD)/tests/mishap.so $(BUILD)/tests/bake_and_verify
