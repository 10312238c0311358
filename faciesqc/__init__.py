"""Predict rock facies from well logs, and learn how far to trust the prediction."""
