"""The eight tutorial modules, and the files beside them."""
