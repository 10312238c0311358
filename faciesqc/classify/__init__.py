"""Classifiers: from logs to facies probabilities."""
