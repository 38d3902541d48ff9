name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  # The oldest release with LLVM 19, so that the archive needs the oldest glibc.
  archive:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/archive dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive
          path: dist/*.tar.gz

  try:
    needs: archive
    strategy:
      matrix:
        system: ['debian:12', 'debian:13']
    runs-on: ubuntu-latest
    container: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: archive
          path: dist
      - name: Install what the example needs
        run: apt-get update && apt-get install -y --no-install-recommends cmake g++ libgtest-dev make
      - name: Run the example
        run: |
          tar -xf dist/*.tar.gz -C /opt --strip-components=1
          cd integration-fixtures/shop
          /opt/bin/cmutate run

  publish:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archive
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum ./*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.tar.gz SHA256SUMS
