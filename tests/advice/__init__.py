"""Each remedy that a notice or an error offers is followed to the letter, and must help."""
