//! The `grundy` command.

fn main() -> std::process::ExitCode {
    grundy_cli::run_grundy()
}
