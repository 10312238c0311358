"""What to draw, in numpy only: the window and the report both follow it."""
