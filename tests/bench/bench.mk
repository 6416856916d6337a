# Measures speed and memory. ONLY=TEXT keeps the sections whose name holds TEXT.
.PHONY: bench

bench: $(PROGRAM)
	@python3 -B tests/bench/bench.py --program '$(PROGRAM)' --game '$(GAME)' --server '$(SERVER)' \
		--only '$(ONLY)'
