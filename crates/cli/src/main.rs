//! The `grundy` command: reading, printing and plotting. The game theory is in the library.

mod args;
mod commands;
mod failure;
mod game;
mod input;
mod json;
mod output;
mod plot;
mod rule;
mod run;
mod signals;

use std::{ffi::OsString, process::ExitCode};

use clap::Parser;

use crate::{args::Cli, run::Run};

/// No option starts with `-` and a digit, a symbol or `v`, or has a bracket, so such an argument is
/// a negative value.
/// Every reader takes the Unicode minus, and clap leaves it alone.
fn protect_negative(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(rest)
            if rest.starts_with(|c: char| c == 'v' || !c.is_alphabetic() && c != '-')
                || rest.starts_with(char::is_alphabetic) && rest.contains('(') =>
        {
            format!("−{rest}").into()
        }
        _ => argument,
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(std::env::args_os().map(protect_negative));
    let run = Run::start(&cli.options);
    let result = cli.command.run(&run);
    run.finish(result)
}
