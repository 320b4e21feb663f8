"""Event-sourced live scoring for combat sports."""
