"""What the operator of a server can do, from a shell or a phone."""
