"""The transition matrix, the smoothers and the facies calls."""
