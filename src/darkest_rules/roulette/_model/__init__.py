"""What a game holds, asks and reports."""
