# Publish the course on GitHub Pages. It runs only when started by hand, from the Actions tab.
# First, under Settings > Pages, set the source to "GitHub Actions".
name: Publish the course

on:
  workflow_dispatch:
    inputs:
      solution:
        description: Include the exercises' solution
        type: boolean
        default: true

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install Pyodide and the editor, so that the pages need no other site
        run: npm install --prefix build --install-links --ignore-scripts ./examples/pages/npm
      - name: Build the pages
        run: >-
          python examples/course.py build/site --pyodide build/node_modules/pyodide
          ${{ !inputs.solution && '--no-solution' || '' }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
