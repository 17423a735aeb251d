//! A checkpoint for a search outside this crate, which finds only who wins.

use std::path::Path;

use super::{Fact, Kept, Solves, Start, Store};
use crate::{Game, Limits, Result, engine::Budget};

/// Whether the mover wins, by keys that the search makes. A win is stored as the score 1.
pub struct Verdicts(Store);

fn fact(wins: bool) -> Fact {
    if wins { Fact::AtLeast(1) } else { Fact::AtMost(-1) }
}

impl Verdicts {
    /// Opens or creates the checkpoint of `game`.
    pub fn open<G: Game>(
        path: &Path,
        game: &G,
        start: Start<G::Position>,
        limits: &Limits,
    ) -> Result<(Self, Kept)> {
        let (store, kept) = Store::open(path, Solves::Scores, game, start, limits)?;
        Ok((Self(store), kept))
    }

    /// Compares the rules from `root` with the file's. Returns the bytes that verdicts may take.
    pub fn begin<G: Game>(
        &mut self,
        game: &G,
        root: &G::Position,
        budget: &Budget,
    ) -> Result<usize> {
        self.0.sampled = false;
        Ok(budget.memory() - self.0.begin(game, root, budget)?.memory())
    }

    /// Ends a call, and saves all that it found.
    pub fn finish(&mut self, budget: &Budget) -> Result<()> {
        self.0.end_call(budget)
    }

    /// Whether the file had anything when it was opened.
    pub fn is_resumed(&self) -> bool {
        self.0.had_facts
    }

    /// Whether the mover wins, if that is known.
    pub fn wins(&self, key: &[u8]) -> Option<bool> {
        let known = self.0.facts.get(key);
        (known.low > 0 || known.high < 0).then_some(known.low > 0)
    }

    /// Saves a verdict that took this many nodes, and any others that have waited long enough.
    pub fn keep(&self, key: &[u8], wins: bool, nodes: u64) -> Result<()> {
        self.0.save(key, fact(wins), nodes.max(1).ilog2() as u8);
        self.0.tick()
    }

    /// Saves the answer to a question, and holds it for later ones.
    pub fn keep_answer(&mut self, key: &[u8], wins: bool) -> Result<()> {
        self.0.add_answer(key, fact(wins));
        self.0.tick()
    }
}
