//! Nimbers by their definition: the mex of every option.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::normal_options;
use crate::{
    Impartial, Nimber, Result,
    engine::{Array, ArrayMemo, Budget, Needs, Recurrence},
    store::Store,
};

/// A game's nimbers, as a recurrence over its canonical parts.
pub(super) struct FullWidth<'a, G> {
    pub game: &'a G,
    pub sample: Option<&'a Sample>,
    pub array_memo: &'a ArrayMemo,
    pub store: Option<&'a Store>,
    pub budget: &'a Budget,
}

/// The parts that a search has valued, and the sum of their nimbers.
#[derive(Default)]
pub(super) struct Sample {
    pub parts: AtomicU64,
    pub sum: AtomicU64,
}

impl<G: Impartial> FullWidth<'_, G> {
    #[inline(always)]
    fn array(&self) -> Option<&Array> {
        self.array_memo.array_of(self.game)
    }

    /// A cell holds one more than the nimber.
    #[inline(always)]
    pub fn nimber_in_array(&self, part: &G::Position) -> Option<Nimber> {
        let code = self.array()?.get(Array::place(self.game.position_number(part)));
        Some(Nimber::from(code.checked_sub(1)? as u32))
    }
}

impl<G: Impartial> Recurrence for FullWidth<'_, G> {
    type Key = G::Position;
    /// Whether this part is the first of its option.
    type Edge = bool;
    type Value = Nimber;

    #[inline]
    fn list(&self, part: &G::Position, needs: &mut Needs<Self>) -> Result<()> {
        for option in normal_options(self.game, part) {
            let mut first = true;
            for part in self.game.split(option?) {
                let part = self.game.canonical(part);
                match self.nimber_in_array(&part) {
                    Some(nimber) => needs.known(first, nimber),
                    None => needs.position(first, part),
                }
                first = false;
            }
            // An option with no parts at all is worth 0.
            if first {
                needs.known(true, Nimber::ZERO);
            }
        }
        Ok(())
    }

    #[inline]
    fn combine(&self, part: &G::Position, found: &[(bool, Nimber)]) -> Result<Nimber> {
        let options = found.chunk_by(|_, &(first, _)| !first);
        let mex = Nimber::mex(options.map(|parts| parts.iter().map(|&(_, nimber)| nimber).sum()));
        if let Some(sample) = self.sample {
            sample.parts.fetch_add(1, Relaxed);
            sample.sum.fetch_add(u32::from(mex).into(), Relaxed);
        }
        if let Some(store) = self.store {
            store.keep_value(self.game, part, u32::from(mex).into())?;
        }
        self.array_memo.keep(self.game, part, u64::from(u32::from(mex)) + 1, self.budget)?;
        Ok(mex)
    }

    #[inline(always)]
    fn recall(&self, part: &G::Position) -> Option<Nimber> {
        self.nimber_in_array(part).or_else(|| {
            u32::try_from(self.store?.value(self.game, part, self.budget)?).ok().map(Nimber::from)
        })
    }

    #[inline(always)]
    fn keeps_its_values(&self) -> bool {
        self.array().is_some()
    }

    #[inline]
    fn owned_bytes(&self, part: &G::Position) -> usize {
        self.game.owned_bytes(part)
    }
}
