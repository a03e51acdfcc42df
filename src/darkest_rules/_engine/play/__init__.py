"""Making a move, and keeping the journal of moves."""
