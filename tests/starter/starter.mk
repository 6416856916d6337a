# make test-starter   checks that the starter kit's images and terrain sets agree with its text pictures
.PHONY: test-starter
TEST_TARGETS += test-starter

test-starter:
	@PYTHONPATH=tools python3 -B tests/starter/test_art.py
