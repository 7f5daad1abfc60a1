"""When a club or a tournament meets, and who comes."""
