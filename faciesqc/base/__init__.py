"""What every layer needs: errors, limits, progress, settings and safe writing."""

VERSION = "0.1.0"
