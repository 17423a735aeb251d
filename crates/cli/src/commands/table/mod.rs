//! `grundy table`.

mod listing;
mod summary;

use std::path::PathBuf;

use grundy::heap::{HeapRule, Resumed, Table, TableKind};
use listing::Listing;

use crate::{
    args::{Format, size},
    failure::{Failure, Result},
    output::{Output, counted, refuse_same_file},
    plot,
    rule::{self, Rule},
    run::Run,
};

/// Print the Grundy values of a heap game, from heap 0 on
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy table 1,4,5 --to 30
  grundy table 0.6 --to 2^24 --summary --checkpoint officers.ckpt
  grundy table squares --to 1e6 --summary --plot squares.svg
  grundy table squares --to 1e7 --outcomes --format bfile --output b.txt")]
pub struct Args {
    #[arg(help = rule::HELP)]
    rule: String,
    /// The last heap
    #[arg(long, value_name = "N", value_parser = size)]
    to: u64,
    #[command(flatten)]
    kind: KindArgs,
    /// Print a few figures in place of the values
    #[arg(long)]
    summary: bool,
    /// Write to a file, which is replaced only by a whole result; .json and .csv set the format
    #[arg(long, short, value_name = "F")]
    output: Option<PathBuf>,
    /// Also draw value against heap, as SVG
    #[arg(long, value_name = "F", value_parser = plot::path)]
    plot: Option<PathBuf>,
}

/// Which table of a rule is meant, and where it is kept.
#[derive(clap::Args)]
pub struct KindArgs {
    /// Only wins (1) and losses (0)
    #[arg(long)]
    outcomes: bool,
    /// Whoever makes the last move loses
    #[arg(long)]
    pub misere: bool,
    /// Save the work in this file every few seconds, and resume from it if it exists
    #[arg(long, value_name = "F")]
    pub checkpoint: Option<PathBuf>,
}

impl KindArgs {
    pub fn table<R: HeapRule>(&self, rule: R, run: &Run) -> Result<Table<R>> {
        let kind = match (self.misere, self.outcomes) {
            (false, false) => TableKind::Nimbers,
            (false, true) => TableKind::Outcomes,
            (true, false) => TableKind::MisereValues,
            (true, true) => TableKind::MisereOutcomes,
        };
        let mut table = Table::new(rule, kind).limits(&run.limits);
        if let Some(path) = &self.checkpoint {
            run.exit_tidily();
            let Resumed { heaps, dropped_bytes, .. } = table.checkpoint(path)?;
            if dropped_bytes > 0 {
                run.note(format!(
                    "{} ends in an unfinished save; its {dropped_bytes} bytes are dropped",
                    path.display()
                ));
            }
            if heaps > 0 {
                run.note(format!(
                    "resuming with {} from {}",
                    counted(heaps, "heap"),
                    path.display()
                ));
            }
        }
        Ok(table)
    }

    pub fn title(&self) -> &'static str {
        match (self.misere, self.outcomes) {
            (false, false) => "Grundy values",
            (false, true) => "Wins (1) and losses (0)",
            (true, false) => "Misère nim values",
            (true, true) => "Misère wins (1) and losses (0)",
        }
    }
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let format =
            run.chosen_format().or(Format::of_file(self.output.as_deref())).unwrap_or(Format::Text);
        if self.summary && format == Format::Bfile {
            return Err(Failure::input("a summary cannot be a b-file"));
        }
        let rule = Rule::parse(&self.rule)?;
        let title = rule.title();
        let title = format!("{} of {title}, heaps 0 to {}", self.kind.title(), self.to);
        let [output, plot, checkpoint] =
            [&self.output, &self.plot, &self.kind.checkpoint].map(Option::as_deref);
        refuse_same_file(output, checkpoint, "checkpoint")?;
        refuse_same_file(plot, checkpoint, "checkpoint")?;
        refuse_same_file(plot, output, "output")?;
        let mut table = self.kind.table(rule, run)?;
        table.reserve(self.to)?;
        let mut out = Output::open(run, self.output.as_deref())?;
        run.expect(self.to);
        if self.summary {
            table.extend_to(self.to)?;
            summary::write(&mut out, format, &title, &table)?;
        } else {
            Listing { format, title: &title, last: self.to }.write(&mut out, &mut table)?;
        }
        out.finish()?;
        self.plot
            .as_ref()
            .map_or(Ok(()), |path| plot::save(path, &plot::table(&title, &table)?, run))
    }
}
