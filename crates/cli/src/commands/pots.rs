//! `pots`.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use grundy_catalogue::pots::{self, Rules};
use grundy_core::{Limits, engine::Budget};
use grundy_pots::Pots;
use grundy_read::numbers::{self, Layout, Numbers};

use super::picks::Printer;
use crate::{
    args::{Counted, size},
    failure::{Failure, Result},
    output::Output,
    run::Run,
};

/// A row of so few pots takes about as long as a look at the clock, which is left to the output.
const SHORT_ROW: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    row: RowArgs,
    /// Print only the totals
    #[arg(long)]
    no_line: bool,
}

// A row of pots and its rules.
#[derive(clap::Args)]
struct RowArgs {
    /// The coins in each pot [default: read from standard input]
    #[arg(conflicts_with_all = ["file", "random", "seed", "min", "max"])]
    coins: Vec<String>,
    /// Read the row from a file
    #[arg(long, value_name = "F", conflicts_with_all = ["random", "seed", "min", "max"])]
    file: Option<PathBuf>,
    /// Make a row of N pots
    #[arg(long, value_name = "N", value_parser = size)]
    random: Option<u64>,
    /// The seed of the random row [default: 0]
    #[arg(long, value_name = "S", value_parser = size, requires = "random")]
    seed: Option<u64>,
    /// The fewest coins in a random pot, given with --max [default: 1]
    #[arg(long, value_name = "COINS", value_parser = numbers::integer, requires_all = ["random", "max"])]
    min: Option<i64>,
    /// The most coins in a random pot [default: about 2.33 × N]
    #[arg(long, value_name = "COINS", value_parser = numbers::integer, requires = "random")]
    max: Option<i64>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    counted: Counted,
    /// Read many cases, each its length and its pots, after their count or before a 0
    #[arg(long, conflicts_with = "random")]
    cases: bool,
}

#[derive(clap::Args)]
pub struct RuleArgs {
    /// A turn takes from 1 to K pots from one end
    #[arg(long, value_name = "K", value_parser = size, default_value = "1")]
    take: u64,
    /// Pots come from the left end only
    #[arg(long)]
    one_end: bool,
    /// The pots stand in a circle, so the first one taken may be any
    #[arg(long)]
    circle: bool,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        Rules { take: self.take, one_end: self.one_end, circle: self.circle }
    }
}

impl RowArgs {
    fn read(&self, run: &Run) -> Result<Numbers> {
        let layout = Layout { counted: self.counted.counted, cases: self.cases };
        let from_file = |path: &Path| run.reading(|context| numbers::read(path, layout, context));
        let numbers = match (&self.file, &self.coins[..]) {
            (Some(path), _) => from_file(path)?,
            (_, [name]) if numbers::integer(name).is_err() && Path::new(name).is_file() => {
                return Err(Failure::input(format!(
                    "{name} is a file\n  hint: write --file {name}"
                )));
            }
            (_, [_, ..]) => numbers::parse(&self.coins.join(" "), layout)?,
            _ if !io::stdin().is_terminal() => from_file("-".as_ref())?,
            _ => return Err(Failure::input("no pots were given\n  hint: try grundy pots 5 2 7 8")),
        };
        numbers.notes.iter().for_each(|note| run.tell(note));
        Ok(numbers)
    }
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let format = run.format()?;
        let RowArgs { random, seed, min, max, .. } = self.row;
        let mut out = Output::stdout(run);
        let mut printer = Printer::new(&mut out, format);
        let unwatched = Limits::new().threads(1).memory(Budget::new(&run.limits).memory());
        let mut print = |pots: Pots, case| {
            let limits = if pots.coins().len() <= SHORT_ROW { &unwatched } else { &run.limits };
            let pots = self.row.rules.rules().apply(pots)?.limits(limits);
            printer.answer(&pots::solve(&pots, !self.no_line)?, case)
        };
        if let Some(len) = random {
            let coins = max.map(|max| min.unwrap_or(1)..=max);
            print(pots::random(len, seed.unwrap_or(0), coins, &run.limits)?, None)?;
            return out.finish();
        }
        match self.row.read(run)? {
            Numbers { row, cases: None, .. } => print(Pots::new(row), None)?,
            Numbers { row, cases: Some(cases), .. } => (1..)
                .zip(cases)
                .try_for_each(|(case, places)| print(Pots::new(&row[places]), Some(case)))?,
        }
        out.finish()
    }
}
