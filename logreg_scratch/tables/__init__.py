"""What cells mean: numbers, categories, gaps and identifiers, and the Table that holds them."""
