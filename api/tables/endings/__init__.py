"""How a game ends for its players: defeats, awards, best moments, and the link's picture."""
