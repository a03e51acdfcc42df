"""How a move is carried out."""
