//! `grundy heaps`.

use std::io::Write;

use grundy::{
    Outcome,
    heap::{HeapSolver, Natural, Verdict, WinningMove},
};
use serde_json::json;

use crate::{
    args::Format,
    failure::Result,
    output::{Output, integer, join},
    rule::{self, Rule},
    run::Run,
};

/// A heap above this can only be solved through a period, which there may not be.
const OUT_OF_REACH: u64 = 1 << 32;

/// Say who wins a sum of heaps, and with which moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy heaps nim 3 4 5
  grundy heaps kayles 10^40 77
  grundy heaps 1,4,5 10^100 77
  grundy heaps 1..3 9 --misere")]
pub struct Args {
    #[arg(help = rule::HELP)]
    rule: String,
    /// The size of each heap
    #[arg(value_name = "SIZE", required = true)]
    sizes: Vec<Natural>,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let format = run.format()?;
        let rule = Rule::parse(&self.rule)?;
        let title = rule.title();
        if self.rule.parse::<u64>().is_ok() {
            run.note(format!(
                "the first argument is the rule, here {title}; quote a set in braces"
            ));
        }
        if self.misere || self.sizes.iter().any(|size| *size > OUT_OF_REACH.into()) {
            run.open_ended();
        }
        let mut solver = HeapSolver::new(rule).limits(&run.limits);
        let verdict =
            if self.misere { solver.solve_misere(&self.sizes) } else { solver.solve(&self.sizes) }?;
        let mut out = Output::stdout(run);
        match format {
            Format::Text => self.text(&mut out, &title, &verdict)?,
            Format::Json => json(&mut out, &verdict)?,
            _ => csv(&mut out, &verdict)?,
        }
        out.finish()
    }

    fn text(&self, out: &mut Output, title: &str, verdict: &Verdict) -> Result {
        let result = if verdict.outcome == Outcome::Win { "wins" } else { "loses" };
        match &verdict.nimber {
            Some(nimber) => writeln!(
                out,
                "The player to move {result} at {title}: the Grundy value is {nimber}."
            )?,
            None => writeln!(out, "The player to move {result} at {title}, in misère play.")?,
        }
        match verdict.winning_moves.len() {
            0 if verdict.outcome == Outcome::Win => {
                writeln!(out, "There is no move: the game is over.")?
            }
            0 => {}
            _ => writeln!(out, "Winning moves, with heaps counted from 0:")?,
        }
        for WinningMove { heap, leaves, .. } in &verdict.winning_moves {
            let leaves = if leaves.is_empty() { "nothing".into() } else { join(leaves, " and ") };
            writeln!(out, "  in heap {heap}, of {}, leave {leaves}", self.sizes[*heap])?;
        }
        if verdict.more_moves {
            writeln!(out, "These are the first {}; there are more.", verdict.winning_moves.len())?;
        }
        Ok(())
    }
}

fn json(out: &mut Output, verdict: &Verdict) -> Result {
    let as_json = |WinningMove { heap, leaves, .. }: &WinningMove| json!({"heap": heap, "leaves": leaves.iter().map(Natural::to_string).collect::<Vec<_>>()});
    let mut record = json!({"outcome": verdict.outcome.to_string()});
    if let Some(nimber) = &verdict.nimber {
        record["grundy"] = integer(nimber);
    }
    record["winning_moves"] = verdict.winning_moves.iter().map(as_json).collect();
    if verdict.more_moves {
        record["more_moves"] = true.into();
    }
    out.record(Format::Json, &record, false)
}

/// A row for each winning move, or one row if there is none.
fn csv(out: &mut Output, verdict: &Verdict) -> Result {
    for row in 0..verdict.winning_moves.len().max(1) {
        let winning = verdict.winning_moves.get(row);
        let record = json!({
            "outcome": verdict.outcome.to_string(),
            "grundy": verdict.nimber.as_ref().map(integer),
            "heap": winning.map(|winning| winning.heap),
            "leaves": winning.map(|winning| join(&winning.leaves, " ")),
            "more_moves": verdict.more_moves,
        });
        out.record(Format::Csv, &record, row == 0)?;
    }
    Ok(())
}
