"""`magblast play`: a bot at a live table, through the public API alone."""
