"""The public forms of the eight steps: check, encode, call the step, restore names and labels."""
