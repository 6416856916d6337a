"""Give baked packs to the programs that consume them. `make test-consumers` runs this."""

import signal
import sys
import unittest
from pathlib import Path


def main(only=""):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the database is stopped
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{only}*"]
    tests = loader.discover(str(Path(__file__).parent))
    outcome = unittest.TextTestRunner(sys.stdout, verbosity=2, descriptions=False).run(tests)
    faults = outcome.failures + outcome.errors
    failed = {getattr(test, "test_case", test).id() for test, _ in faults}
    skipped = {getattr(test, "test_case", test).id() for test, _ in outcome.skipped} - failed
    passed = outcome.testsRun - len(failed) - len(skipped)
    print(f"{passed} passed, {len(failed)} failed, {len(skipped)} skipped")
    return 1 if failed or not outcome.testsRun else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
