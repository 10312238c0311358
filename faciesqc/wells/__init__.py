"""Frozen data in the geologist's words."""
