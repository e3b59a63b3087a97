"""What cells mean, and how they become numbers."""
