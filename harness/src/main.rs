//! The `isostep` command.

fn main() -> std::process::ExitCode {
    isostep_harness::cli::main()
}
