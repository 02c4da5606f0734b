name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: glint-linux
          path: build/package/glint-*.tar.xz
          if-no-files-found: error

  sanitizers:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ./dev sanitize

  engines:
    runs-on: ubuntu-24.04
    container: debian:12 # whose Chromium is a package, not a snap
    steps:
      - uses: actions/checkout@v4
      - run: ./dev engines
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: engine-cases
          path: build/engines/cases

  systems:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ./dev systems
      - run: ./dev alone

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - name: Build
        env:
          LIBRARIES: ${{ runner.os == 'Windows' && '/Library' || '' }}
          CXX: ${{ runner.os == 'Windows' && 'cl' || 'clang++' }}
        run: |
          cmake --preset release -D CMAKE_PREFIX_PATH="${CONDA_PREFIX//\\//}$LIBRARIES"
          cmake --build --preset release
      - name: Package
        run: cpack --config build-release/CPackConfig.cmake
      - uses: actions/upload-artifact@v4
        with:
          name: glint-${{ runner.os }}
          path: build-release/package/glint-*.*
          if-no-files-found: error
      - name: Test
        run: ctest --preset release
