//! The `web` folder is embedded whole, so a file added to it must start a new build.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
