# npm trusts this file by its name. To rename it, change each package's trusted publisher too.
name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # While there are changesets, this keeps a pull request that applies them. Once that is merged, it publishes.
  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # tags and release notes
      pull-requests: write
      id-token: write # trusted publishing, and provenance
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          # Trusted publishing needs npm 11.5.1 or later, which the latest Node 24 has. pnpm publishes through npm.
          node-version: 24
          check-latest: true
          package-manager-cache: false
      - uses: changesets/action@v1
        with:
          version: node scripts/bootstrap.mjs run:version
          publish: node scripts/bootstrap.mjs release
          title: Release the next version
          commit: Release the next version
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
