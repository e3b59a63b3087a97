"""The exercises, their checker and the marking of a class."""
