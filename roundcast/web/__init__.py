"""The web server: the HTTP API, overlays, data feeds, the console and pages."""
