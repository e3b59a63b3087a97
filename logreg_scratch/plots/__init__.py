"""Pictures as SVG. Each call gives a Picture, which can save itself and show itself."""
