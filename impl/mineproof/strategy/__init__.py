"""Best play: the exact search of endgames, and a player that looks ahead elsewhere."""
