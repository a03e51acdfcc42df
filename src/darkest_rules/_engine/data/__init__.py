"""Records as JSON data, and JSON text."""
