"""Run the tests that play baked packs in the real Crossfire server."""

import argparse
import os
import signal
import sys
import unittest
from pathlib import Path

from harness import case, network
from harness.server import Installation


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True, help="the dungeonpack to test")
    parser.add_argument("--game", type=Path, required=True, help="Crossfire's data directory")
    parser.add_argument("--server", type=Path, required=True, help="the unpacked server package")
    parser.add_argument("--only", default="", help="run the tests whose name holds this")
    return parser.parse_args()


def report(passed=0, failed=0, skipped=0):
    """Print the last line, and return the exit status."""
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else 0


def give_up(count, reason):
    if os.environ.get("CI") == "true":
        print(f"The real-game tests must run in CI, but {reason}")
        return report(failed=count)
    print(f"Skipping the real-game tests: {reason}")
    return report(skipped=count)


def main():
    arguments = parse_arguments()
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{arguments.only}*"]
    suite = loader.discover(str(Path(__file__).parent))
    if not suite.countTestCases():
        sys.exit(f"no test's name holds '{arguments.only}'")
    installation = Installation(arguments.server.resolve(), arguments.game.resolve())
    if obstacle := installation.obstacle() or network.obstacle():
        return give_up(suite.countTestCases(), obstacle)
    network.isolate()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind, so that the tree goes
    with case.shared_world(arguments.program.resolve(), installation):
        result = unittest.TextTestRunner(sys.stdout, descriptions=False, verbosity=2).run(suite)
    # A test that fails and then finds errors in the log is listed twice.
    failed = len({test.id() for test, _ in result.failures + result.errors})
    skipped = len(result.skipped)
    return report(result.testsRun - failed - skipped, failed, skipped)


if __name__ == "__main__":
    sys.exit(main())
