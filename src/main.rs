//! The `braincell` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    braincell::cli::main()
}

/// A browser has no command line, and its page reports any failure.
#[cfg(target_family = "wasm")]
fn main() {
    _ = braincell::game::run(None);
}
