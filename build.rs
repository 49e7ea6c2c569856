//! Cargo does not know that `levels/` is compiled in, so it is told to watch the folder.

fn main() {
    println!("cargo::rerun-if-changed=levels");
}
