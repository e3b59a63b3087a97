"""Newton's method and its linear algebra. Nothing here knows of tables or labels."""
