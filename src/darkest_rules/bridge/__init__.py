"""JSON in, JSON out: the whole library for a host in another language."""

from ._handle import handle, schema

__all__ = ["handle", "schema"]
