"""The pages that examples/course.py builds."""
