#!/usr/bin/env python3
"""Runs the conformance cases against one or more adapters. See README.md."""

import sys

from runner.cli import main

if __name__ == "__main__":
    sys.exit(main())
