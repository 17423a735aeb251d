//! What `table` and `period` share.

use std::path::PathBuf;

use grundy_catalogue::table::{Tabulator, kind};
use grundy_heap::{Period, Resumed};
use grundy_rules::Rule;

use crate::{failure::Result, output::counted, run::Run};

// Which table of a rule is meant, and where it is kept.
#[derive(clap::Args)]
pub struct TabulatorArgs {
    /// Only wins (1) and losses (0)
    #[arg(long)]
    outcomes: bool,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
    /// Save the work in this file every few seconds, and resume from it if it exists
    #[arg(long, value_name = "F")]
    pub checkpoint: Option<PathBuf>,
}

impl TabulatorArgs {
    pub fn open(&self, rule: Rule, run: &Run) -> Result<Tabulator> {
        let mut tabulator = Tabulator::new(rule, kind(self.misere, self.outcomes), &run.limits);
        let Some(path) = &self.checkpoint else { return Ok(tabulator) };
        run.exit_tidily();
        let Resumed { heaps, dropped_bytes, .. } = tabulator.checkpoint(path)?;
        let path = path.display();
        if dropped_bytes > 0 {
            run.note(format!(
                "{path} ends in an unfinished save; its {dropped_bytes} bytes are dropped"
            ));
        }
        if heaps > 0 {
            run.note(format!("resuming with {} from {path}", counted(heaps, "heap")));
        }
        Ok(tabulator)
    }
}

pub fn sentence(Period { preperiod, period, .. }: Period) -> String {
    format!("The table repeats with period {period} from heap {preperiod} on, for ever.")
}
