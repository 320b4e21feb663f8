"""What a checkout needs to run itself: local servers, the demo, and generated files."""
