"""`magblast simulate`: bots play each other with no server, and the results are summed up."""
