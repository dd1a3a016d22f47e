//! Windows gives the main thread a stack of 1 MB, which a deep scene under a deep script overflows. Other desktops give 8 MB.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc");
        println!("cargo::rustc-link-arg-bins={}{}", if is_msvc { "/STACK:" } else { "-Wl,--stack," }, 8 << 20);
    }
}
