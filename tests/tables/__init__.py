"""What cells mean."""
