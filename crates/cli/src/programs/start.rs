//! From the arguments to the exit code, for any set of subcommands.

use std::{env, ffi::OsString, path::PathBuf, process::ExitCode};

use clap::{Args, Command, FromArgMatches, Subcommand};
use grundy_core::engine::check_instruction_set;

use crate::{args::Options, failure::Result, output::Output, run::Run};

const EXIT_STATUS: &str = "Exit status: 0 answered, 1 the system failed, 2 bad input, \
    3 a limit was reached, 130 interrupted";

/// Print a completion script for a shell
#[derive(Args)]
struct Completions {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

/// No option starts with `-` and a digit, a symbol or `v`, or has a bracket, so such an argument is
/// a negative value. Every reader takes the Unicode minus, and clap leaves it alone.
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

/// What the program was called by.
fn own_name() -> String {
    let path = PathBuf::from(env::args_os().next().unwrap_or_default());
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Runs `program` with the subcommands `C`, the common options and `completions`.
pub fn start<C: Subcommand>(
    program: Command,
    examples: &str,
    dispatch: impl FnOnce(C, &Run) -> Result,
) -> ExitCode {
    let about = program.get_about().cloned().unwrap_or_default();
    let program = C::augment_subcommands(program)
        .subcommand(Completions::augment_args(Command::new("completions")));
    let mut program = Options::augment_args(program)
        .about(about)
        .after_help(format!("{examples}{EXIT_STATUS}"))
        .subcommand_required(true)
        .arg_required_else_help(true);
    let matches = program.clone().get_matches_from(env::args_os().map(protect_negative));
    let run = Run::start(&Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()));
    let result = match matches.subcommand_matches("completions").map(Completions::from_arg_matches)
    {
        Some(parsed) => parsed.unwrap_or_else(|error| error.exit()).print(&mut program, &run),
        None => {
            let command = C::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
            check_instruction_set().map_err(Into::into).and_then(|()| dispatch(command, &run))
        }
    };
    run.finish(result)
}

impl Completions {
    fn print(self, program: &mut Command, run: &Run) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, program, own_name(), &mut script);
        let mut out = Output::stdout(run);
        out.text(&String::from_utf8_lossy(&script));
        out.finish()
    }
}
