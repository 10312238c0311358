name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "pyproject.toml", ".github/workflows/installers.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only on systems as new as the one that made it.
        os: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs -a packaging/debian-packages.txt sudo apt-get install -y xvfb

      - name: Build
        run: python packaging/bootstrap.py installer

      - name: Install, try and remove on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/*.deb
          xvfb-run -s "-screen 0 1600x1000x24" .venv/bin/python packaging/smoke.py faciesqc
          sudo apt-get remove -y faciesqc

      - name: Install, try and remove on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $quiet = '/VERYSILENT', '/SUPPRESSMSGBOXES'
          $app = "$env:LOCALAPPDATA\Programs\faciesqc"
          function OnPath { [Environment]::GetEnvironmentVariable('Path', 'User').Contains($app) }
          Start-Process -Wait (Get-Item dist\*-setup.exe).FullName $quiet
          if (-not (OnPath)) { throw 'The command is not on the PATH.' }
          .venv\Scripts\python packaging\smoke.py "$app\faciesqc.exe" "$app\faciesqc-window.exe"
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process -Wait "$app\unins000.exe" $quiet
          if (OnPath) { throw 'The command was left on the PATH.' }

      - name: Install and try on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/disk" dist/*.dmg
          ditto "$RUNNER_TEMP/disk/faciesqc.app" /Applications/faciesqc.app
          .venv/bin/python packaging/smoke.py /Applications/faciesqc.app/Contents/MacOS/faciesqc
          codesign --verify --deep /Applications/faciesqc.app

      - uses: actions/upload-artifact@v4
        with:
          name: faciesqc-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*-setup.exe
            dist/*.dmg
          if-no-files-found: error
