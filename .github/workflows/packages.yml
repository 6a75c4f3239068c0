name: Packages

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        # One for each of the platforms in packaging/pack.js.
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      # The crates' licences are links, and a launcher's first line must end in a bare line feed.
      - run: git config --global core.symlinks true && git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update --no-self-update stable
      - run: pip install --requirement packaging/requirements-release.txt && npm ci --ignore-scripts
      - name: Build
        run: node packaging/pack.js release target/dist command node python
      - name: Try each package, with no Rust on PATH
        run: node --test packaging/test/{contents,command,node,python}.test.js
        env:
          PLANWARD_PACKAGES: target/dist
      - name: Keep one copy of the npm packages that are the same everywhere
        if: matrix.os != 'ubuntu-24.04'
        run: rm target/dist/planward-[0-9]*.tgz target/dist/planward-cli-[0-9]*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: target/dist

  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: cargo xtask package wasm vscode sdist
      - uses: actions/upload-artifact@v4
        with:
          name: packages-portable
          path: target/dist

  from-git:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The installs clone this checkout.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: cargo xtask installs

  publish:
    if: github.event_name == 'push'
    needs: [native, portable, from-git]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write # To make the release.
      id-token: write # PyPI's trusted publishing.
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the packages' version
        run: test -f "dist/planward-cli-${GITHUB_REF_NAME#v}.tgz"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Log in to npm, before anything is published for good
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm whoami
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - run: mkdir pypi && cp dist/*.whl dist/*.tar.gz pypi
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: pypi
          skip-existing: true
      - name: Publish to npm, each platform's package before those that depend on it
        run: |
          version=${GITHUB_REF_NAME#v}
          for file in dist/*-{darwin,linux,win32}-*.tgz dist/planward{,-cli,-wasm}-"$version".tgz; do
            # What an earlier attempt published is left as it is.
            published=$(npm view "$(basename "$file" "-$version.tgz")@$version" version 2>/dev/null || true)
            [ -n "$published" ] || npm publish "./$file"
          done
      - name: Attach every file to the release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
