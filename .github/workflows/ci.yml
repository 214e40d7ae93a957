name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - id: jdk17
        uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      # The JDK that is set up last is the default.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: stCarolas/setup-maven@v5
        with:
          maven-version: 3.10.3
      - uses: mamba-org/setup-micromamba@v2
      # These runners have Docker, so the cluster scenarios also run on the official images.
      - run: .ci/run -Dcontainers=true
        env:
          JDK17_HOME: ${{ steps.jdk17.outputs.path }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs-${{ matrix.runner }}
          path: |
            integration-tests/*/target/failsafe-reports
            integration-tests/spark/target/work/*/driver.log
