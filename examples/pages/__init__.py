"""The parts of course.py. Each page is one file, which holds its own style and pictures."""
