"""The host's imprint, privacy notice and house rules, and the page about what is stored."""
