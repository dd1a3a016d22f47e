name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal 1.95
      - run: tests/run
        shell: bash

  lint:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal --component clippy,rustfmt 1.95
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --all-features --locked -- -D warnings

  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal 1.95
      - run: .ci/install mesa-vulkan-drivers xvfb xdotool libxkbcommon-x11-0
      - run: .ci/packages

  advisories:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check

  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal --target aarch64-linux-android,x86_64-linux-android 1.95
      - run: .ci/install libclang-dev
      # The runner comes with the SDK and the NDK.
      - run: cargo run --locked -- export android -o target/android
      - uses: actions/upload-artifact@v4
        with:
          name: demo-android
          path: target/android/*.a*
      - run: cargo run --locked -- export android --self-test --abi x86_64 -o target/self-test
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 36
          target: google_apis
          arch: x86_64
          script: .ci/self-test android target/self-test

  ios:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal --target aarch64-apple-ios,aarch64-apple-ios-sim 1.95
      # The project's build step starts from a clean environment.
      - run: rustup default 1.95
      - run: cargo run --locked -- export ios -o target/ios
      - run: xcodebuild -project target/ios/lantern-isle.xcodeproj -target Game -sdk iphoneos CODE_SIGNING_ALLOWED=NO build
      - run: cargo run --locked -- export ios --self-test -o target/self-test
      - run: .ci/self-test ios target/self-test
