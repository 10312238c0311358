"""The panels in which a study is set up."""
