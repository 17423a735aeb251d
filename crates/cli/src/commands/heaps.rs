//! `heaps`.

use std::{io::Write, path::PathBuf};

use grundy_catalogue::heaps::{SumAnswer, SumMove, SumSolver, may_not_end};
use grundy_core::Outcome;
use grundy_heap::Natural;
use grundy_read::heaps;
use grundy_rules::Rule;

use crate::{
    args::{Counted, Format},
    csv::Row,
    failure::{Failure, Result},
    output::{Output, join},
    run::Run,
};

pub const ABOUT: &str = "Say who wins a sum of heaps, and with which moves";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The size of each heap, or a list of them such as 3,4,5
    #[arg(value_name = "SIZE", required_unless_present_any = ["file", "cases"])]
    sizes: Vec<String>,
    /// Solve the heaps on each line of a file
    #[arg(long, value_name = "F", conflicts_with = "sizes")]
    file: Option<PathBuf>,
    /// Read many cases, each its length and its heaps, after their count or before a 0 [default file:
    /// standard input]
    #[arg(long, conflicts_with = "sizes")]
    cases: bool,
    #[command(flatten)]
    counted: Counted,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
}

impl Args {
    pub fn run(self, rule: Rule, run: &Run) -> Result {
        let format = run.format()?;
        if self.counted.counted.is_some() && !self.sizes.is_empty() {
            return Err(Failure::input("--counted goes with --file or --cases"));
        }
        let mut solver = SumSolver::new(rule.clone(), self.misere, &run.limits);
        let mut out = Output::stdout(run);
        let mut print = |sizes: &[Natural], case: Option<u64>| {
            if may_not_end(sizes, self.misere) {
                run.open_ended();
            }
            let answer = solver.solve(sizes)?;
            match format {
                Format::Json => out.json(&answer)?,
                Format::Csv => csv(&mut out, &answer, case)?,
                _ => {
                    case.map_or(Ok(()), |case| write!(out, "Case {case}: "))?;
                    text(&mut out, rule.title(), sizes, &answer)?;
                }
            }
            out.spill()
        };
        if self.sizes.is_empty() {
            let text = grundy_read::text(self.file.as_deref().unwrap_or("-".as_ref()))?;
            let sums =
                run.reading(|it| heaps::sums(&text, self.cases, self.counted.counted, it))?;
            drop(text);
            (1..).zip(sums.iter()).try_for_each(|(case, sizes)| print(sizes, Some(case)))?;
        } else {
            print(&self.sizes(run)?, None)?;
        }
        out.finish()
    }

    fn sizes(&self, run: &Run) -> Result<Vec<Natural>> {
        let mut sizes = Vec::new();
        for text in &self.sizes {
            // One size may have spaces in it, as 10^40 + 7 has.
            match text.parse() {
                Ok(size) => sizes.push(size),
                Err(error) if text.trim().is_empty() => return Err(Failure::from(error)),
                Err(_) => sizes.extend(run.reading(|context| heaps::sizes(text, context))?),
            }
        }
        Ok(sizes)
    }
}

fn text(out: &mut Output, title: &str, sizes: &[Natural], answer: &SumAnswer) -> Result {
    let won = answer.outcome == Outcome::Win;
    write!(out, "The player to move {} at {title}", if won { "wins" } else { "loses" })?;
    match &answer.grundy {
        Some(nimber) => writeln!(out, ": the Grundy value is {nimber}.")?,
        None => writeln!(out, ", in misère play.")?,
    }
    if !answer.winning_moves.is_empty() {
        writeln!(out, "Winning moves, with heaps counted from 0:")?;
    } else if won {
        writeln!(out, "There is no move: the game is over.")?;
    }
    for SumMove { heap, leaves, .. } in &answer.winning_moves {
        let leaves = if leaves.is_empty() { "nothing".into() } else { join(leaves, " and ") };
        writeln!(out, "  in heap {heap}, of {}, leave {leaves}", sizes[*heap])?;
    }
    if answer.more_moves {
        writeln!(out, "These are the first {}; there are more.", answer.winning_moves.len())?;
    }
    Ok(())
}

/// A row for each winning move, or one row if there is none.
fn csv(out: &mut Output, answer: &SumAnswer, case: Option<u64>) -> Result {
    for number in 0..answer.winning_moves.len().max(1) {
        let winning = answer.winning_moves.get(number);
        Row::default()
            .if_any("case", case)
            .cell("outcome", answer.outcome)
            .or_empty("grundy", answer.grundy.as_ref())
            .or_empty("heap", winning.map(|winning| winning.heap))
            .or_empty("leaves", winning.map(|winning| join(&winning.leaves, " ")))
            .cell("more_moves", answer.more_moves)
            .write(out, number == 0 && case.is_none_or(|case| case == 1))?;
    }
    Ok(())
}
