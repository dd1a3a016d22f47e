#!/bin/sh
# Xcode runs this to make the app's program. HUDLIGHT_SOURCE, a build setting, is the folder of the hudlight-runtime crate,
# or a runtime that is already built.
set -eu

if [ -f "$HUDLIGHT_SOURCE" ]; then
    exec cp "$HUDLIGHT_SOURCE" "$TARGET_BUILD_DIR/$EXECUTABLE_PATH"
fi
if [ ! -f "$HUDLIGHT_SOURCE/Cargo.toml" ]; then
    echo "error: set the build setting HUDLIGHT_SOURCE to the player/runtime folder of a clone of Hudlight" >&2
    exit 1
fi
target=aarch64-apple-ios
[ "$PLATFORM_NAME" != iphonesimulator ] || target=aarch64-apple-ios-sim
# Only a clone has the profile that makes the runtime small.
profile=$HUDLIGHT_SOURCE/../.cargo/config.toml
if [ -f "$profile" ]; then set -- --config "$profile"; else set --; fi

# Xcode's environment is for the phone, and would break the build scripts, which run on the Mac.
# The main thread's stack is raised from 1 MB to a desktop's 8, for a deep scene under a deep script.
env -i HOME="$HOME" PATH="${CARGO_HOME:-$HOME/.cargo}/bin:/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin" \
    DEVELOPER_DIR="$DEVELOPER_DIR" IPHONEOS_DEPLOYMENT_TARGET="$IPHONEOS_DEPLOYMENT_TARGET" \
    BINDGEN_EXTRA_CLANG_ARGS="--target=arm64-apple-ios${LLVM_TARGET_TRIPLE_SUFFIX:-} -isysroot '$SDKROOT'" \
    cargo rustc --release --bin hudlight-runtime --target "$target" "$@" \
    --manifest-path "$HUDLIGHT_SOURCE/Cargo.toml" --target-dir "$PROJECT_TEMP_DIR/cargo" \
    -- -Clink-arg=-Wl,-stack_size,0x800000
cp "$PROJECT_TEMP_DIR/cargo/$target/release/hudlight-runtime" "$TARGET_BUILD_DIR/$EXECUTABLE_PATH"
