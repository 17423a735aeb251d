//! What searches keep in a checkpoint.
//!
//! All that a search learns is a fact about one position alone, so facts may be saved in any order,
//! and any that are lost cost only time. The file knows a position by its
//! [`position_bytes`](Game::position_bytes), and holds three things:
//!
//! - The answer to each question that a solver put to its searches. So the same value, best move
//!   and line come again with no search.
//! - From pruning, the results that took much work, and a note of each long search that was begun.
//!   [`Watch`] says which those are.
//! - From the full-width search, every value, since each position there leans on most of those
//!   before it. They are read only when such a search needs them.
//!
//! The store is apart from the transposition table and the memo, and within a search it does not
//! change: what a search finds goes straight to the file. So threads read it without a lock, and a
//! search with a new file visits just the nodes that it would without one.

mod fact;
mod facts;
mod fingerprint;
mod open;
mod record;
mod saver;
#[cfg(test)]
mod tests;
mod values;
mod verdicts;
mod watch;

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

pub(crate) use fact::{Fact, Known};
use facts::Facts;
use fingerprint::{BRIEF, Fingerprint, Node};
pub use open::{Kept, Start};
pub use record::put_key;
use record::{FACTS, Reader, VALUES};
use saver::Saver;
use values::{Extent, Values};
pub use verdicts::Verdicts;
pub(crate) use watch::{DEEPEST_NOTE, Due, Watch};

use crate::{
    Error, Game, Result,
    engine::{Budget, lock},
};

/// Facts may take one part in this many of the memory, and values one part in that many.
const FACTS_SHARE: usize = 8;
const VALUES_SHARE: usize = 4;

/// The most that facts take. More would be slow to load, and those left out are the cheapest.
const MOST_FACT_BYTES: usize = 256 << 20;

/// An answer counts for as much work as 2 to this power nodes, so that it is the last to be left out.
const ANSWER_WORK: u8 = 64;

/// A call of fewer nodes than this writes its results but does not wait for the disk, which would
/// take far longer than the search did.
const WORTH_SYNCING: u64 = 1 << 14;

/// What the values in a file are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solves {
    Scores,
    Nimbers,
}

impl Solves {
    fn has_value(self, value: i64) -> bool {
        if self == Self::Scores { value != i64::MIN } else { u32::try_from(value).is_ok() }
    }
}

/// An open checkpoint of a search.
pub(crate) struct Store {
    path: PathBuf,
    solves: Solves,
    /// Those of the file when it was opened, and the answers since.
    facts: Facts,
    had_facts: bool,
    /// The values that are to be loaded, and the same once they are.
    extent: Extent,
    values: OnceLock<Values>,
    saver: Saver,
    /// Whether the rules have been sampled in this call.
    sampled: bool,
}

fn facts_limit(budget: &Budget) -> usize {
    MOST_FACT_BYTES.min(budget.memory() / FACTS_SHARE)
}

fn other_rules(path: &Path, difference: &str) -> Error {
    Error::input(format!(
        "{} is the checkpoint of another game or other rules: {difference}\n  \
         hint: name another file",
        path.display()
    ))
}

impl Store {
    /// Makes ready for a search from `root`, and returns the budget that is left for that.
    ///
    /// The sample of the rules from the start may never come near a position that is asked about. So
    /// the first search of each call takes a small sample of its own, and compares it with the file's.
    pub fn begin<G: Game>(
        &mut self,
        game: &G,
        root: &G::Position,
        budget: &Budget,
    ) -> Result<Budget> {
        self.facts.keep_within(facts_limit(budget));
        if self.values.get().is_none() {
            self.extent = self.extent.within(budget.memory() / VALUES_SHARE);
        }
        if !self.sampled {
            self.sample(&(game, root.clone()), budget)?;
            self.sampled = true;
        }
        let taken = facts_limit(budget) + self.extent.bytes();
        Ok(budget.with_memory(budget.memory().saturating_sub(taken)))
    }

    fn sample(&mut self, root: &dyn Node, budget: &Budget) -> Result<()> {
        let digest = Fingerprint::of(root, BRIEF, budget)?.digest();
        let key = root.bytes()?;
        if self.facts.get(&key).and(Fact::Rules(digest)).is_none() {
            return Err(other_rules(&self.path, "play from this position goes otherwise"));
        }
        self.add_answer(&key, Fact::Rules(digest));
        self.saver.check()
    }

    /// Ends a call that had this result, and saves all that it found.
    pub fn finish<T>(store: &mut Option<Self>, result: Result<T>, budget: &Budget) -> Result<T> {
        let Some(store) = store else { return result };
        store.end_call(budget).and(result)
    }

    fn end_call(&mut self, budget: &Budget) -> Result<()> {
        self.sampled = false;
        self.saver.finish(budget.done() >= WORTH_SYNCING)
    }

    /// Saves what has waited long enough, and fails if anything has gone wrong.
    pub fn tick(&self) -> Result<()> {
        self.saver.save_if_due();
        self.saver.check()
    }

    #[inline(never)]
    pub fn known<G: Game>(&self, game: &G, position: &G::Position) -> Known {
        game.position_bytes(position).map_or(Known::NOTHING, |key| self.facts.get(&key))
    }

    /// Saves a fact that took this many nodes. A failure shows at the next [`tick`](Self::tick).
    #[cold]
    pub fn keep<G: Game>(&self, game: &G, position: &G::Position, fact: Fact, nodes: u64) {
        if let Some(key) = game.position_bytes(position) {
            self.save(&key, fact, nodes.max(1).ilog2() as u8);
        }
    }

    /// Saves the answer to a question, and holds it for later ones.
    pub fn keep_answer<G: Game>(&mut self, game: &G, position: &G::Position, fact: Fact) {
        if let Some(key) = game.position_bytes(position) {
            self.add_answer(&key, fact);
        }
    }

    fn add_answer(&mut self, key: &[u8], fact: Fact) {
        self.save(key, fact, ANSWER_WORK);
        self.facts.add(key, fact, ANSWER_WORK);
    }

    fn save(&self, key: &[u8], fact: Fact, work: u8) {
        let known = self.facts.get(key);
        match known.and(fact) {
            None => {
                self.saver.fail(other_rules(&self.path, "it contradicts what this search finds"))
            }
            Some(more) if more == known => {}
            Some(_) => self.saver.add(FACTS, &|bytes| record::put_fact(bytes, key, fact, work)),
        }
    }

    /// Saves a value of the full-width search.
    #[inline(never)]
    pub fn keep_value<G: Game>(&self, game: &G, position: &G::Position, value: i64) -> Result<()> {
        if let Some(key) = game.position_bytes(position) {
            self.saver.add(VALUES, &|bytes| record::put_value(bytes, &key, value));
        }
        self.saver.check()
    }

    /// The value that a full-width search had saved before the file was opened.
    #[inline(never)]
    pub fn value<G: Game>(&self, game: &G, position: &G::Position, budget: &Budget) -> Option<i64> {
        if self.extent.count == 0 {
            return None;
        }
        self.values(budget).get(&game.position_bytes(position)?)
    }

    fn values(&self, budget: &Budget) -> &Values {
        self.values.get_or_init(|| {
            let mut values = Values::with_room(self.extent);
            self.load(&mut values, budget).unwrap_or_else(|error| self.saver.fail(error));
            values
        })
    }

    /// Reads values until they are all in, there is no more room, or the call must stop.
    fn load(&self, values: &mut Values, budget: &Budget) -> Result<()> {
        let mut journal = lock(&self.saver.journal);
        while budget.check().is_ok()
            && let Some(payload) = journal.replay()?
        {
            if let Some(entries) = payload.strip_prefix(&[VALUES])
                && !values.extend(Reader(entries))
            {
                break;
            }
        }
        Ok(())
    }
}
