"""Win probability, WPA and leverage for matches and their season."""
