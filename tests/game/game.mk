# Plays baked packs in the real Crossfire server. ONLY=TEXT keeps the tests whose name holds TEXT.
.PHONY: test-game
TEST_TARGETS += test-game

test-game: $(PROGRAM)
	@python3 -B tests/game/run.py --program '$(PROGRAM)' --game '$(GAME)' --server '$(SERVER)' \
		--only '$(ONLY)'
