"""`magblast doctor`: what a host should change about a deployment."""
