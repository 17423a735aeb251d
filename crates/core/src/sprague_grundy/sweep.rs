//! Nimbers by their definition: the mex of every option.

use super::normal_options;
use crate::{
    Impartial, Nimber, Result,
    engine::{Needs, Recurrence},
};

/// A game's nimbers, as a recurrence over its canonical parts.
pub(super) struct Sweep<'a, G>(pub &'a G);

impl<G: Impartial> Recurrence for Sweep<'_, G> {
    type Key = G::Position;
    /// Whether this part is the first of its option.
    type Edge = bool;
    type Value = Nimber;

    #[inline]
    fn list(&self, part: &G::Position, needs: &mut Needs<Self>) -> Result<()> {
        for option in normal_options(self.0, part) {
            let mut first = true;
            for part in self.0.split(option?) {
                needs.position(first, self.0.canonical(part));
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
        Ok(Nimber::mex(options.map(|parts| parts.iter().map(|&(_, nimber)| nimber).sum())))
    }

    #[inline]
    fn owned_bytes(&self, part: &G::Position) -> usize {
        self.0.owned_bytes(part)
    }
}
