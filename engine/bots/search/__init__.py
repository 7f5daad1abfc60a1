"""How Admiral looks ahead."""
