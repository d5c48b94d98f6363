name: Installers

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          cache: npm
      - name: Install and build
        run: npm ci
      # Without its binary the desktop tests would be skipped.
      - name: Download Electron
        run: npx install-electron
      - name: Let Chromium's sandbox start
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test the desktop app
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx vitest run --project e2e --exclude 'tests/e2e/cli*'
      - name: Make the installers
        run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: highground-${{ runner.os }}
          path: |
            dist/*.exe
            dist/*.dmg
            dist/*.AppImage
            dist/*.deb
          if-no-files-found: error
