"""How cells become numbers."""
