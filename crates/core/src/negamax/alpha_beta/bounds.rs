//! Where the bounds that tests have found are kept: in the array if there is one, or else the table.

use super::{AlphaBeta, Bound, Child, Table};
use crate::{
    Game, Result, Score,
    engine::{Array, hash},
};

impl<'a, G: Game> AlphaBeta<'a, G> {
    #[inline(always)]
    fn array(&self) -> Option<&'a Array> {
        self.array_memo.array_of(self.game)
    }

    /// The hash of a canonical position, or its place in the array. What is kept there starts to load.
    #[inline(always)]
    pub(super) fn locate(&self, position: &G::Position, table: &Table<G>) -> u64 {
        let hash = self.glance_at(position, table);
        self.prefetch(hash, table);
        hash
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64, table: &Table<G>) {
        if self.array().is_none() {
            table.prefetch(hash);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_if_stored(&self, hash: u64, table: &Table<G>) {
        if self.array().is_none() && table.may_hold(hash) {
            table.prefetch(hash);
        }
    }

    /// As [`locate`](Self::locate), but loads only enough to show that nothing is stored.
    #[inline(always)]
    pub(super) fn glance_at(&self, position: &G::Position, table: &Table<G>) -> u64 {
        if let Some(array) = self.array() {
            let place = Array::place(self.game.position_number(position));
            array.prefetch(place);
            return place as u64;
        }
        let hash = hash(position);
        table.prefetch_tags(hash);
        hash
    }

    #[inline(always)]
    pub(super) fn stored(
        &self,
        hash: u64,
        position: &G::Position,
        table: &mut Table<G>,
    ) -> Option<Bound> {
        match self.array() {
            Some(array) => Bound::from_code(array.get(hash as usize)),
            None if table.may_hold(hash) => table.get(hash, position),
            None => None,
        }
    }

    /// The bound on a move's worth, if what is stored decides whether it reaches `threshold`.
    #[inline(always)]
    pub(super) fn stored_worth(
        &self,
        Child { position, hash, step, .. }: &Child<G::Position>,
        threshold: Score,
        table: &mut Table<G>,
    ) -> Option<Score> {
        let stored = self.stored(*hash, position, table)?;
        step.checked_value(stored.settles(step.threshold(threshold)?)?)
    }

    /// Stores a bound that took this many nodes to find.
    #[inline(always)]
    pub(super) fn store(
        &self,
        hash: u64,
        position: G::Position,
        (bound, nodes): (Bound, u64),
        table: &mut Table<G>,
    ) -> Result<()> {
        let Some(array) = self.array() else {
            table.put(hash, position, nodes, bound, |old| bound.after(old));
            return Ok(());
        };
        let old = Bound::from_code(array.get(hash as usize));
        array.set(hash as usize, old.map_or(bound, |old| bound.after(old)).code(), &position)
    }
}
