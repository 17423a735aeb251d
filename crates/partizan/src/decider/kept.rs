//! How a [`Decider`] uses a checkpoint.
//!
//! It keeps who wins each sum that it was asked about, and each that took long. A search that
//! resumes tries its moves in the same order as before, and so soon meets those.

use std::path::Path;

use grundy_core::{Kept, Result, Start, Verdicts, put_key};

use super::{Decider, sum::Sum};
use crate::{Alternating, Partizan, Side, forms::Calculator};

/// The last byte of a sum's key. That of a position with its mover is 0 or 1.
const SUM: u8 = b's';

/// A sum is saved if it took this many nodes, and the square root of those of the call divided by a
/// number. Fewer make a larger file, and more leave more to be done again.
const LEAST_SAVED: u64 = 16;
const DIVISOR: u64 = 8;

impl<P: Partizan> Decider<'_, P> {
    /// As [`Negamax::checkpoint`](grundy_core::Negamax::checkpoint), for rules that give
    /// [`Partizan::position_bytes`].
    pub fn checkpoint(&mut self, path: impl AsRef<Path>, start: &P::Position) -> Result<Kept> {
        let read = |_: &str| Ok((start.clone(), Side::Left));
        self.checkpoint_from(path.as_ref(), Start { text: "", read: &read })
    }

    #[doc(hidden)]
    pub fn checkpoint_from(
        &mut self,
        path: &Path,
        start: Start<(P::Position, Side)>,
    ) -> Result<Kept> {
        let game = Alternating::new(&self.game);
        let (verdicts, kept) = Verdicts::open(path, &game, start, &self.limits)?;
        self.known.verdicts = Some(verdicts);
        Ok(kept)
    }

    /// Writes what is left to the checkpoint, and unlocks it.
    #[doc(hidden)]
    pub fn close_checkpoint(&mut self) {
        self.known.verdicts = None;
    }
}

/// Whether a sum that took `nodes` of the call's `all_nodes` belongs in the checkpoint.
pub(super) fn is_worth_saving(nodes: u64, all_nodes: u64) -> bool {
    nodes >= LEAST_SAVED && nodes >= all_nodes.isqrt() / DIVISOR
}

/// The bytes by which a file knows a sum, unless a value is too long to print. Hashes and the
/// numbers of values differ from run to run, so neither they nor their order may play a part.
pub(super) fn key<P: Partizan>(
    game: &P,
    sum: &Sum<P::Position>,
    calculator: &mut Calculator,
) -> Option<Vec<u8>> {
    let mut terms = Vec::with_capacity(sum.terms());
    for part in &sum.parts {
        terms.push((0, game.position_bytes(part)?));
    }
    for &value in &sum.values {
        terms.push((1, calculator.text(value).ok()?.into_bytes()));
    }
    terms.sort_unstable();
    let mut key = Vec::new();
    for (kind, bytes) in terms {
        key.push(kind);
        put_key(&mut key, &bytes);
    }
    key.extend([sum.mover as u8, SUM]);
    Some(key)
}
