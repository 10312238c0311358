"""The dockable views."""
