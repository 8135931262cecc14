# Publishes the site of `sketchcade docs` at https://OWNER.github.io/REPOSITORY/. Copied into a project of your own, it
# publishes that project's games. In the repository's settings, the source of Pages must be GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - name: Make the site
        run: |
          # Players' scores are kept under this word, so it must be the same at each push.
          [ -f .sketchcade-id ] || echo "$GITHUB_REPOSITORY_ID" > .sketchcade-id
          # The command comes from the same sketchcade that the project depends on.
          cargo build --package sketchcade --bin sketchcade
          # To publish only some games, name them at the end of this line.
          "${CARGO_TARGET_DIR:-target}/debug/sketchcade" docs --out site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
