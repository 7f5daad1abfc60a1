"""`magblast language`: what a translator needs."""
