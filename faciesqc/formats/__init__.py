"""Reading and writing LAS, DLIS and tables."""
