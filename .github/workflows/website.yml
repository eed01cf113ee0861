# Publishes the website. In a fork, first choose Settings ▸ Pages ▸ Source: GitHub Actions.
name: Website

on:
  push:
    branches: [main]
  workflow_dispatch:

env:
  COURSE: full # or the path of your own course file, such as examples/two_weeks/course.toml

permissions:
  contents: read
  pages: read

concurrency:
  group: website

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install ".[website]"
      - id: site
        uses: actions/configure-pages@v6
      - run: python scripts/build_website.py build/website --course "$COURSE"
        env:
          METRICSLAB_ADDRESS: ${{ steps.site.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/website

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
