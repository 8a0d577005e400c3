"""Reads ctest's JUnit file and prints the ten slowest tests. Where CI is set, a skipped test is a failure.

Usage: test_report.py FILE
"""
import os
import sys
from xml.etree import ElementTree


def main(file: str) -> str | None:
    tests = list(ElementTree.parse(file).iter("testcase"))
    print("\nThe slowest tests:")
    for test in sorted(tests, key=lambda each: -float(each.get("time", 0)))[:10]:
        print(f"{float(test.get('time', 0)):7.1f} s  {test.get('name')}")
    skipped = [test.get("name", "") for test in tests if test.get("status") in ("notrun", "disabled")]
    if skipped and os.environ.get("CI"):
        return "\n  ".join(["In CI every test must run, and these did not:", *skipped])
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
