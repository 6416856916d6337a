"""Run tests in a headless browser, for `make test-browser` and `make test-engines`.

Usage: run.py ONLY MODULE...
"""

import signal
import sys
import unittest


def main(only, *modules):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the browser is closed
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{only}*"]
    suite = loader.loadTestsFromNames(modules)
    has_tests = suite.countTestCases() > 0
    result = unittest.TextTestRunner(sys.stdout, verbosity=2).run(suite)
    failed = len({test.id() for test, _ in result.failures + result.errors})
    skipped = len(result.skipped)
    print(f"{max(0, result.testsRun - failed - skipped)} passed, {failed} failed, "
          f"{skipped} skipped")
    return 0 if has_tests and result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
