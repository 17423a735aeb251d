//! `heaps`.

use std::io::Write;

use grundy_catalogue::heaps::{self, SumAnswer, SumMove};
use grundy_core::Outcome;
use grundy_heap::Natural;
use grundy_rules::Rule;

use crate::{
    args::Format,
    csv::Row,
    failure::Result,
    output::{Output, join},
    run::Run,
};

pub const ABOUT: &str = "Say who wins a sum of heaps, and with which moves";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The size of each heap
    #[arg(value_name = "SIZE", required = true)]
    sizes: Vec<Natural>,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
}

impl Args {
    pub fn run(self, rule: Rule, run: &Run) -> Result {
        let format = run.format()?;
        if heaps::may_not_end(&self.sizes, self.misere) {
            run.open_ended();
        }
        let answer = heaps::solve(rule.clone(), &self.sizes, self.misere, &run.limits)?;
        let mut out = Output::stdout(run);
        match format {
            Format::Json => out.json(&answer)?,
            Format::Csv => csv(&mut out, &answer)?,
            _ => self.text(&mut out, rule.title(), &answer)?,
        }
        out.finish()
    }

    fn text(&self, out: &mut Output, title: &str, answer: &SumAnswer) -> Result {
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
            writeln!(out, "  in heap {heap}, of {}, leave {leaves}", self.sizes[*heap])?;
        }
        if answer.more_moves {
            writeln!(out, "These are the first {}; there are more.", answer.winning_moves.len())?;
        }
        Ok(())
    }
}

/// A row for each winning move, or one row if there is none.
fn csv(out: &mut Output, answer: &SumAnswer) -> Result {
    for number in 0..answer.winning_moves.len().max(1) {
        let winning = answer.winning_moves.get(number);
        Row::default()
            .cell("outcome", answer.outcome)
            .or_empty("grundy", answer.grundy.as_ref())
            .or_empty("heap", winning.map(|winning| winning.heap))
            .or_empty("leaves", winning.map(|winning| join(&winning.leaves, " ")))
            .cell("more_moves", answer.more_moves)
            .write(out, number == 0)?;
    }
    Ok(())
}
