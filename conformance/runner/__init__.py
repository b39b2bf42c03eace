"""The conformance runner. It needs only the standard library of Python 3.10."""
