"""Players: guests, and the tokens that identify them."""
