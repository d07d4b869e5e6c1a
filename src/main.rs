//! The `hitproof` command.

fn main() -> std::process::ExitCode {
    hitproof::cli::main()
}
