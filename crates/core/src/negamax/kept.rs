//! How [`Negamax`] uses a checkpoint.
//!
//! A search that was stopped has left a path of tests that were begun and not finished. The order of
//! moves may depend on what the search has met, so a new one need not come down that path, and might
//! never see the work that was done beside it. So those tests are finished first, deepest first.

use std::{iter::zip, path::Path, slice};

use super::{Negamax, Question, Range, Step};
use crate::{
    Game, Kept, Result, Score,
    engine::Budget,
    store::{DEEPEST_NOTE, Fact, Known, Solves, Start, Store},
};

/// The positions of a list that are searched before their answers are saved.
const BATCH: usize = 1024;

impl<G: Game> Negamax<G> {
    /// Keeps what it solves in a file from now on, and takes up what the file already has.
    ///
    /// The game must give [`Game::position_bytes`]. A search saves as it goes, so one that is stopped
    /// or killed resumes with little lost, and a question that was answered needs no search again.
    ///
    /// The file serves for any position of the game. `start` must be the same each time that it is
    /// opened, because the file knows its game by a sample of play from there. A file with another
    /// sample, or one that is damaged or in use, is refused with [`Error::Input`](crate::Error) and
    /// left as it is. A change of rules that the sample does not meet goes unseen, and can give wrong
    /// answers: use a new file after changing the rules. The file is locked until the solver is dropped.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>, start: &G::Position) -> Result<Kept> {
        self.checkpoint_from(path.as_ref(), Start { text: "", read: &|_| Ok(start.clone()) })
    }

    #[doc(hidden)]
    pub fn checkpoint_from(&mut self, path: &Path, start: Start<G::Position>) -> Result<Kept> {
        let (store, kept) = Store::open(path, Solves::Scores, &self.game, start, &self.limits)?;
        self.searches.store = Some(store);
        Ok(kept)
    }

    /// Writes what is left to the checkpoint, and unlocks it.
    #[doc(hidden)]
    pub fn close_checkpoint(&mut self) {
        self.searches.store = None;
    }

    /// The value of each position, moved into `window`, with the help of the checkpoint if there is one.
    pub(super) fn values_within(
        &mut self,
        positions: Vec<G::Position>,
        window: Range,
        budget: &Budget,
    ) -> Result<Vec<Score>> {
        let (Some(store), Some(first)) = (&mut self.searches.store, positions.first()) else {
            return self.searches.values(&self.game, positions, window, budget);
        };
        let budget = &store.begin(&self.game, first, budget)?;
        let mut values = Vec::with_capacity(positions.len());
        for batch in positions.chunks(BATCH) {
            let roots = Vec::from_iter(batch.iter().map(|it| self.game.canonical(it.clone())));
            for root in &roots {
                let wanted = |&test: &Score| window.0 < test && test <= window.1;
                if let Some(test) = unfinished(self.known(root)).filter(wanted) {
                    self.finish_test(root, test, 0, budget)?;
                }
            }
            values.extend(self.search_and_keep(&roots, window, budget)?);
        }
        Ok(values)
    }

    fn known(&self, position: &G::Position) -> Known {
        let store = self.searches.store.as_ref();
        store.map_or(Known::NOTHING, |store| store.known(&self.game, position))
    }

    fn keep_answer(&mut self, position: &G::Position, fact: Fact) {
        if let Some(store) = &mut self.searches.store {
            store.keep_answer(&self.game, position, fact);
        }
    }

    fn search_and_keep(
        &mut self,
        roots: &[G::Position],
        window: Range,
        budget: &Budget,
    ) -> Result<Vec<Score>> {
        let values = self.searches.values(&self.game, roots.to_vec(), window, budget)?;
        for (root, &value) in zip(roots, &values) {
            // A value at an end of the window may stand for any beyond it.
            let fact = match (value > window.0, value < window.1) {
                (true, true) => Fact::Exactly(value),
                (true, false) => Fact::AtLeast(value),
                (false, true) => Fact::AtMost(value),
                (false, false) => continue,
            };
            self.keep_answer(root, fact);
        }
        self.searches.store.as_ref().map_or(Ok(()), Store::tick).map(|()| values)
    }

    /// Finishes a test that an earlier search began, `depth` moves below a root.
    fn finish_test(
        &mut self,
        position: &G::Position,
        threshold: Score,
        depth: usize,
        budget: &Budget,
    ) -> Result<()> {
        let moves = Vec::from_iter(self.game.moves(position));
        // The first pass looks for a move that is already known to be good enough.
        for may_search in [false, depth < DEEPEST_NOTE] {
            for mv in &moves {
                let step = Step::of(&self.game, position, mv);
                let Some(test) = step.threshold(threshold) else { continue };
                let next = self.game.canonical(self.game.play(position, mv));
                if may_search && unfinished(self.known(&next)) == Some(test) {
                    self.finish_test(&next, test, depth + 1, budget)?;
                }
                let bound = settles(self.known(&next), test);
                if bound.and_then(|bound| step.checked_value(bound)) >= Some(threshold) {
                    self.keep_answer(position, Fact::AtLeast(threshold));
                    return Ok(());
                }
            }
        }
        let window = (threshold - 1, threshold);
        self.search_and_keep(slice::from_ref(position), window, budget).map(drop)
    }
}

/// The threshold of a test that was begun and is still open.
fn unfinished(known: Known) -> Option<Score> {
    known.begun.filter(|&test| settles(known, test).is_none())
}

/// The result of a test of `threshold`, if what is known decides it.
pub(super) fn settles(known: Known, threshold: Score) -> Option<Score> {
    if known.low >= threshold {
        Some(known.low)
    } else {
        (known.high < threshold).then_some(known.high)
    }
}

/// Narrows the questions about `roots` by what the store knows.
pub(super) fn recall<G: Game>(
    store: Option<&Store>,
    game: &G,
    roots: &[G::Position],
    questions: &[Question],
) -> Result<()> {
    let Some(store) = store else { return Ok(()) };
    for (root, question) in zip(roots, questions) {
        let Known { low, high, .. } = store.known(game, root);
        // A bound at the very edge may hide an overflow, which only a search can show.
        if low < Score::MAX && high > -Score::MAX {
            question.learn(low, low)?;
            if high < Score::MAX {
                question.learn(high + 1, high)?;
            }
        }
    }
    Ok(())
}
