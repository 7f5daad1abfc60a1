"""`magblast backup` and `magblast restore`."""
