"""One area of the rules a file. `legal` lists the moves, and `perform` carries one out."""
