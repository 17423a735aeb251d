//! `--checkpoint` for `solve` and `play`.

use std::path::{Path, PathBuf};

use grundy_catalogue::games::Solver;
use grundy_core::Kept;

use crate::{failure::Result, output::counted, run::Run};

#[derive(clap::Args)]
#[group(skip)]
pub struct Checkpoint {
    /// Keep solved positions in this file, and take up those that it has
    #[arg(long, value_name = "F")]
    pub checkpoint: Option<PathBuf>,
}

impl Checkpoint {
    /// Opens the file, if there is one, and says what it had. `position` is the first to be solved.
    pub fn open(&self, solver: &mut Solver, position: &str, run: &Run) -> Result {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        let Kept { results, dropped_bytes, .. } = solver.checkpoint(path, position)?;
        note_resumed(run, path, dropped_bytes, results, "result");
        Ok(())
    }

    /// As [`open`](Self::open), and lets the search save its work after a signal. That would not do
    /// in play, where a signal must also end the wait for a move.
    pub fn open_to_solve(&self, solver: &mut Solver, position: &str, run: &Run) -> Result {
        if self.checkpoint.is_some() {
            run.exit_tidily();
        }
        self.open(solver, position, run)
    }
}

/// Says that a checkpoint had `count` of `unit`, and what was dropped from its end.
pub fn note_resumed(run: &Run, path: &Path, dropped_bytes: u64, count: u64, unit: &str) {
    let path = path.display();
    if dropped_bytes > 0 {
        run.note(format!(
            "{path} ends in an unfinished save; its {dropped_bytes} bytes are dropped"
        ));
    }
    if count > 0 {
        run.note(format!("resuming with {} from {path}", counted(count, unit)));
    }
}
