//! Nimbers by their definition: the mex of every option.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::normal_options;
use crate::{
    Impartial, Nimber, Result,
    engine::{Needs, Recurrence},
};

/// A game's nimbers, as a recurrence over its canonical parts.
pub(super) struct Sweep<'a, G> {
    pub game: &'a G,
    pub tally: Option<&'a Tally>,
}

/// The parts that a search has valued, and the sum of their nimbers.
#[derive(Default)]
pub(super) struct Tally {
    pub parts: AtomicU64,
    pub sum: AtomicU64,
}

impl<G: Impartial> Recurrence for Sweep<'_, G> {
    type Key = G::Position;
    /// Whether this part is the first of its option.
    type Edge = bool;
    type Value = Nimber;

    #[inline]
    fn list(&self, part: &G::Position, needs: &mut Needs<Self>) -> Result<()> {
        for option in normal_options(self.game, part) {
            let mut first = true;
            for part in self.game.split(option?) {
                needs.position(first, self.game.canonical(part));
                first = false;
            }
            if first {
                needs.known(true, Nimber::ZERO);
            }
        }
        Ok(())
    }

    #[inline]
    fn combine(&self, _: &G::Position, found: &[(bool, Nimber)]) -> Result<Nimber> {
        let options = found.chunk_by(|_, &(first, _)| !first);
        let mex = Nimber::mex(options.map(|parts| parts.iter().map(|&(_, nimber)| nimber).sum()));
        if let Some(tally) = self.tally {
            tally.parts.fetch_add(1, Relaxed);
            tally.sum.fetch_add(u32::from(mex).into(), Relaxed);
        }
        Ok(mex)
    }

    #[inline]
    fn owned_bytes(&self, part: &G::Position) -> usize {
        self.game.owned_bytes(part)
    }
}
