//! One module for each subcommand.

mod heaps;
mod period;
mod play;
mod pots;
mod solve;
mod survey;
mod table;
mod value;

use clap::{CommandFactory, Subcommand};

use crate::{args::Cli, failure::Result, output::Output, run::Run};

#[derive(Subcommand)]
pub enum Command {
    Table(table::Args),
    Period(period::Args),
    Heaps(heaps::Args),
    Pots(pots::Args),
    Solve(solve::Args),
    Value(value::Args),
    Compare(value::CompareArgs),
    Survey(survey::Args),
    Play(play::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  grundy completions bash > ~/.local/share/bash-completion/completions/grundy"
    )]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self, run: &Run) -> Result {
        match self {
            Self::Table(args) => args.run(run),
            Self::Period(args) => args.run(run),
            Self::Heaps(args) => args.run(run),
            Self::Pots(args) => args.run(run),
            Self::Solve(args) => args.run(run),
            Self::Value(args) => args.run(run),
            Self::Compare(args) => args.run(run),
            Self::Survey(args) => args.run(run),
            Self::Completions { shell } => {
                let (mut script, mut out) = (Vec::new(), Output::stdout(run));
                clap_complete::generate(shell, &mut Cli::command(), "grundy", &mut script);
                out.text(&String::from_utf8_lossy(&script));
                out.finish()
            }
            Self::Play(args) => args.run(run),
        }
    }
}
