"""What is worth telling of a game. It needs only public events, and never runs the rules."""
