"""The tests. README.md says where their truth comes from."""
