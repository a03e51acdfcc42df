"""Helpers that the tests and the soak share."""
