"""Pictures as SVG. Each call gives a Chart, which saves itself and shows itself in a notebook."""
