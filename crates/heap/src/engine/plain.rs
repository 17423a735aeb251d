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
    /// A bit for each value that an option of the present heap has.
    seen: Vec<u64>,
    misere: Option<Memo<Heaps, Nimber>>,
}

impl Plain {
    /// As [`Kernel::extend`](super::Kernel::extend), for normal play.
    pub fn extend(
        &mut self,
        rule: &impl HeapRule,
        values: &mut Values,
        len: usize,
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let mut examined = 0;
        let mut meter = Meter::new(budget);
        while values.len() < len && examined < STEP {
            self.seen.clear();
            let mut count = 0;
            for leaves in checked_options(rule, values.len() as u64) {
                let value = leaves?.iter().fold(0, |sum, &part| sum ^ values.get(part as usize));
                let word = value as usize / 64;
                if word >= self.seen.len() {
                    if word >= spare / 8 {
                        return Err(Error::memory(budget.memory(), "a heap has too many options"));
                    }
                    self.seen.resize(word + 1, 0);
                }
                self.seen[word] |= 1 << (value % 64);
                count += 1;
                if count == STEP {
                    budget.check()?;
                    (examined, count) = (STEP, 0);
                }
            }
            examined += 1 + count;
            meter.node(count)?;
            let full = self.seen.iter().take_while(|&&word| word == !0).count();
            let mex =
                64 * full + self.seen.get(full).map_or(0, |word| word.trailing_ones() as usize);
            if !values.try_push(mex) {
                return Ok(Some(mex));
            }
        }
        Ok(None)
    }

    /// Appends one misère value, or returns it if it is too wide for the cells.
    pub fn extend_misere(
        &mut self,
        rule: &impl HeapRule,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let heap = Heaps::from([values.len() as u64]);
        let value = u32::from(self.misere_values(rule, &[heap], budget)?[0]) as usize;
        Ok((!values.try_push(value)).then_some(value))
    }

    /// The misère nim values of whole positions.
    pub fn misere_values(
        &mut self,
        rule: &impl HeapRule,
        positions: &[Heaps],
        budget: &Budget,
    ) -> Result<Vec<Nimber>> {
        let search = MisereSearch { rule, memory: budget.memory(), threads: budget.threads() };
        evaluate(&search, self.misere.get_or_insert_default(), positions, budget)
    }
}

/// Misère values do not add, so this searches whole positions.
struct MisereSearch<'a, R> {
    rule: &'a R,
    memory: usize,
    threads: usize,
}

/// The most moves that a position of a misère search may have. Long before that, it is hopeless.
const MOST_MOVES: usize = 1 << 22;

/// The memory that one listed move calls for. It takes 44 bytes, and a list is counted only once it
/// is whole, so the lists that are being made must stay within a small part of the limit.
const MEMORY_PER_MOVE: usize = 44 * 8;

/// So many moves are too few to count.
const FEW_MOVES: usize = 1 << 10;

impl<R: HeapRule> Recurrence for MisereSearch<'_, R> {
    type Key = Heaps;
    type Edge = ();
    type Value = Nimber;

    fn list(&self, heaps: &Heaps, needs: &mut Needs<Self>) -> Result<()> {
        // A heap with no move changes nothing, so leaving it out merges positions.
        let alive = |&part: &u64| self.rule.options(part).into_iter().next().is_some();
        let mut room = FEW_MOVES.max(self.memory / self.threads / MEMORY_PER_MOVE);
        let full =
            || Error::memory(self.memory, "a position of the misère search has too many moves");
        for &heap in heaps.chunk_by(u64::eq).map(|equal| &equal[0]) {
            for (count, leaves) in checked_options(self.rule, heap).enumerate() {
                if count == MOST_MOVES {
                    return Err(Error::overflow(format!("the misère search of a heap of {heap}")));
                }
                room = room.checked_sub(1).ok_or_else(full)?;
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
