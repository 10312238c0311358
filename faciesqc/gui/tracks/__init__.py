"""The depth tracks."""
