"""The lessons and the other scripts in examples/."""
