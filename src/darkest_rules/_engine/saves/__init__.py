"""Writing and reading saves."""
