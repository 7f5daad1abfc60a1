"""Playing alone against bots: their pace, and the ways on for someone who is out."""
