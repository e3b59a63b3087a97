"""How cells and labels become numbers, and how the answers become labels again."""
