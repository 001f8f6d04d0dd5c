name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-bundle:
    name: ${{ matrix.task }} on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a glibc as new as its builder's, so the builder is an old one.
        system: [ubuntu-22.04, windows-latest, macos-latest]
        task: [test --full, bundle]
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu # torch without CUDA
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # pip can't install from a shallow clone
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/pins.txt
      - name: Keep the downloaded models
        uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface/hub
          key: models-${{ runner.os }}-${{ hashFiles('core/wordweft/encoder/models.py') }}
      - name: Install the system's packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          PYTHONPATH=packaging python -c 'import bootstrap as b; print(b.system_packages.packages_with(["all"])["apt-get"], b.DESKTOP_PACKAGES["apt-get"])' |
            xargs sudo apt-get install -y --no-install-recommends
      - name: Install NSIS
        if: runner.os == 'Windows' && matrix.task == 'bundle'
        run: choco install nsis --yes --no-progress
      - run: python packaging/bootstrap.py ${{ matrix.task }}
      - name: Install, test and uninstall
        if: runner.os == 'Windows' && matrix.task == 'bundle'
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Wordweft"
          Start-Process (Get-Item dist\wordweft-*-setup.exe).FullName /S -Wait
          $env:WORDWEFT_BUNDLE = "$folder\wordweft.exe"
          .venv\Scripts\pytest --full -k bundle tests/install
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left $folder behind." }
      - uses: actions/upload-artifact@v4
        if: matrix.task == 'bundle'
        with:
          name: wordweft-${{ runner.os }}
          path: dist/wordweft-*
          if-no-files-found: error
          compression-level: 0
