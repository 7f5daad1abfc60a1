"""How Admiral plays once two fleets are left: by a small neural network."""
