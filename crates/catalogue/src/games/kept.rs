//! Keeping what a [`Solver`] solves.

use std::path::Path;

use grundy_core::{Kept, Result};
use grundy_read::plain;

use super::solve::Solver;

impl Solver<'_> {
    /// Keeps what it solves in a file from now on, and takes up what the file already has.
    ///
    /// A new file knows the game by play from its start or, if it has no one start, from `position`,
    /// which is the first that will be solved. Any other position of the game may use the file.
    pub fn checkpoint(&mut self, path: &Path, position: &str) -> Result<Kept> {
        self.check(position)?;
        let bare = plain(position);
        let mut starts = self.opened_at.into_iter().chain(["", &bare]);
        let start = starts.find(|text| self.session.read(text, None).is_ok());
        self.session.checkpoint(path, start.unwrap_or(position))
    }
}
