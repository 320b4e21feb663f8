"""What a season's matches add up to: fighters' figures, leaderboards and standings."""
