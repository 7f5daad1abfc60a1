"""What players do to protect themselves: report, block and remove."""
