"""Use reports in headless Chromium. `make test-browser` runs this."""

import signal
import sys
import unittest

import test_report


def main(only=""):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the browser is closed
    names = [name for name in unittest.defaultTestLoader.getTestCaseNames(test_report.Report)
             if only in name]
    suite = unittest.TestSuite(map(test_report.Report, names))
    result = unittest.TextTestRunner(sys.stdout, verbosity=2).run(suite)
    failed = len({test.id() for test, _ in result.failures + result.errors})
    skipped = len(result.skipped)
    print(f"{max(0, result.testsRun - failed - skipped)} passed, {failed} failed, "
          f"{skipped} skipped")
    return 0 if names and result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
