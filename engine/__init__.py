"""The rules of Mag Blast: no I/O, no clock. `engine.game.Game` is the way in."""
