//! What `table` and `period` share.

use std::path::{Path, PathBuf};

use grundy_catalogue::{
    grid::GridTabulator,
    table::{Tabulator, kind},
};
use grundy_grid::AnyRule;
use grundy_heap::{Pattern, Resumed};
use grundy_rules::Rule;

use super::kept::note_resumed;
use crate::{failure::Result, run::Run};

// Which table of a rule is meant, and where it is kept.
#[derive(clap::Args)]
pub struct TabulatorArgs {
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

impl TabulatorArgs {
    pub fn open(&self, rule: Rule, run: &Run) -> Result<Tabulator> {
        let mut tabulator = Tabulator::new(rule, kind(self.misere, self.outcomes), &run.limits);
        self.resume(run, "heap", |path| tabulator.checkpoint(path))?;
        Ok(tabulator)
    }

    pub fn open_grid(
        &self,
        rule: AnyRule<'static>,
        corner: (u64, u64),
        run: &Run,
    ) -> Result<GridTabulator> {
        let kind = kind(self.misere, self.outcomes);
        let mut tabulator = GridTabulator::new(rule, kind, corner, &run.limits)?;
        self.resume(run, "row", |path| tabulator.checkpoint(path))?;
        Ok(tabulator)
    }

    /// Opens the checkpoint, if there is one, and says how many of `unit` it had.
    fn resume(
        &self,
        run: &Run,
        unit: &str,
        open: impl FnOnce(&Path) -> grundy_core::Result<Resumed>,
    ) -> Result {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        run.exit_tidily();
        let Resumed { heaps, dropped_bytes, .. } = open(path)?;
        note_resumed(run, path, dropped_bytes, heaps, unit);
        Ok(())
    }
}

/// `period 4 and saltus 4 from heap 1 on`.
pub fn phrase(preperiod: u64, period: u64, saltus: u64) -> String {
    let rise = if saltus > 0 { format!(" and saltus {saltus}") } else { String::new() };
    format!("period {period}{rise} from heap {preperiod} on")
}

/// The sentence for a pattern that is proven.
pub fn sentence(Pattern { preperiod, period, saltus, .. }: Pattern) -> String {
    format!("The table repeats with {}, for ever.", phrase(preperiod, period, saltus))
}
