"""A verifier of bundles, profiles and listing receipts, written from the docs alone."""
