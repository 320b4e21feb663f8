"""What analysts take out: tables for the terminal, exports and plots."""
