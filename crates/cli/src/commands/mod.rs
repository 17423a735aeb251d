//! One module for each subcommand.

mod heaps;
mod period;
mod play;
mod pots;
mod solve;
mod table;
mod value;

use clap::Subcommand;

use crate::{failure::Result, run::Run};

#[derive(Subcommand)]
pub enum Command {
    Table(table::Args),
    Period(period::Args),
    Heaps(heaps::Args),
    Pots(pots::Args),
    Solve(solve::Args),
    Value(value::Args),
    Compare(value::CompareArgs),
    Play(play::Args),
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
            Self::Play(args) => args.run(run),
        }
    }
}
