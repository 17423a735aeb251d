//! Tables straight from the definitions, for any rule. Every tuned kernel is tested against this.

use grundy_core::{
    Error, Nimber, Result,
    engine::{Budget, Memo, Meter, Needs, Recurrence, evaluate},
};

use super::Values;
use crate::{HeapRule, Heaps, rule::checked_options};

/// Options examined in one step, before the caller has a chance to save.
const STEP: usize = 1 << 20;

/// The state of a table that has no tuned kernel.
#[derive(Default)]
pub(crate) struct Plain {
    options: Vec<Nimber>,
    misere: Option<Memo<Heaps, Nimber>>,
}

impl Plain {
    /// As [`Kernel::extend`](super::Kernel::extend), for normal play.
    pub fn extend(
        &mut self,
        rule: &impl HeapRule,
        values: &mut Values,
        len: usize,
        budget: &Budget,
    ) -> Result<()> {
        let (mut examined, mut meter) = (0, Meter::new(budget));
        while values.len() < len && examined < STEP {
            self.options.clear();
            for leaves in checked_options(rule, values.len() as u64) {
                let nimber = |&part: &u64| Nimber::from(values.get(part as usize));
                self.options.push(leaves?.iter().map(nimber).sum());
            }
            examined += 1 + self.options.len();
            meter.node(self.options.len())?;
            values.push(Nimber::mex(self.options.iter().copied()).into());
        }
        Ok(())
    }

    /// Appends one misère value.
    pub fn extend_misere(
        &mut self,
        rule: &impl HeapRule,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<()> {
        let heap = Heaps::from([values.len() as u64]);
        values.push(self.misere_values(rule, &[heap], budget)?[0].into());
        Ok(())
    }

    /// The misère nim values of whole positions.
    pub fn misere_values(
        &mut self,
        rule: &impl HeapRule,
        positions: &[Heaps],
        budget: &Budget,
    ) -> Result<Vec<Nimber>> {
        evaluate(&MisereSearch(rule), self.misere.get_or_insert_default(), positions, budget)
    }
}

/// Misère values do not add, so this searches whole positions.
struct MisereSearch<'a, R>(&'a R);

/// The most moves that a position of a misère search may have. Long before that, it is hopeless.
const MOST_MOVES: usize = 1 << 22;

impl<R: HeapRule> Recurrence for MisereSearch<'_, R> {
    type Key = Heaps;
    type Edge = ();
    type Value = Nimber;

    fn list(&self, heaps: &Heaps, needs: &mut Needs<Self>) -> Result<()> {
        // A heap with no move changes nothing, so leaving it out merges positions.
        let alive = |&part: &u64| self.0.options(part).into_iter().next().is_some();
        for &heap in heaps.chunk_by(u64::eq).map(|equal| &equal[0]) {
            for (count, leaves) in checked_options(self.0, heap).enumerate() {
                if count == MOST_MOVES {
                    return Err(Error::overflow(format!("the misère search of a heap of {heap}")));
                }
                let leaves = leaves?.iter().copied().filter(alive).collect();
                needs.position((), heaps.replacing(heap, &leaves));
            }
        }
        Ok(())
    }

    fn combine(&self, _: &Heaps, found: &[((), Nimber)]) -> Result<Nimber> {
        Ok(if found.is_empty() { 1.into() } else { Nimber::mex(found.iter().map(|found| found.1)) })
    }

    fn owned_bytes(&self, heaps: &Heaps) -> usize {
        heaps.owned_bytes()
    }
}
