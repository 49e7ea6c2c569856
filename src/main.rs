//! The `braincell` program.

fn main() -> std::process::ExitCode {
    braincell::cli::main()
}
