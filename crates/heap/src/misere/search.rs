//! Misère values and genera, for any rule. They do not add, so whole positions are searched.

use std::ops::ControlFlow;

use grundy_core::{
    Error, Nimber, Result,
    engine::{Budget, Memo, Needs, Recurrence, evaluate},
};
use grundy_misere::{Genera, Genus};

use crate::{Heaps, erased::AnyRule};

/// The misère values of the positions of one rule that have been searched.
#[derive(Default)]
pub(crate) struct MisereValues(Option<Memo<Heaps, u32>>);

impl MisereValues {
    /// The misère nim value of a position.
    pub fn of(&mut self, rule: &dyn AnyRule, position: Heaps, budget: &Budget) -> Result<u32> {
        self.search(rule, None, position, budget)
    }

    fn search(
        &mut self,
        rule: &dyn AnyRule,
        genera: Option<&Genera>,
        position: Heaps,
        budget: &Budget,
    ) -> Result<u32> {
        let search = Search { rule, genera, memory: budget.memory(), threads: budget.threads() };
        Ok(evaluate(&search, self.0.get_or_insert_default(), &[position], budget)?[0])
    }

    pub fn positions(&self) -> u64 {
        self.0.as_ref().map_or(0, Memo::stored)
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Memo::bytes)
    }
}

/// The same for their genera.
#[derive(Default)]
pub(crate) struct HeapGenera {
    numbers: MisereValues,
    genera: Genera,
}

impl HeapGenera {
    pub fn of(&mut self, rule: &dyn AnyRule, position: Heaps, budget: &Budget) -> Result<Genus> {
        let number = self.numbers.search(rule, Some(&self.genera), position, budget)?;
        Ok(self.genera.get(number))
    }
}

struct Search<'a> {
    rule: &'a dyn AnyRule,
    /// With these, a value is the number of a genus.
    genera: Option<&'a Genera>,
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

impl Recurrence for Search<'_> {
    type Key = Heaps;
    type Edge = ();
    type Value = u32;

    fn list(&self, heaps: &Heaps, needs: &mut Needs<Self>) -> Result<()> {
        // A heap with no move changes nothing, so leaving it out merges positions.
        let alive = |&part: &u64| self.rule.has_move(part);
        let mut room = FEW_MOVES.max(self.memory / self.threads / MEMORY_PER_MOVE);
        let full =
            || Error::memory(self.memory, "a position of the misère search has too many moves");
        for &heap in heaps.chunk_by(u64::eq).map(|equal| &equal[0]) {
            let mut count = 0;
            self.rule.visit_options(heap, &mut |leaves| {
                if count == MOST_MOVES {
                    return Err(Error::overflow(format!("the misère search of a heap of {heap}")));
                }
                count += 1;
                room = room.checked_sub(1).ok_or_else(full)?;
                let leaves = leaves.iter().copied().filter(alive).collect();
                needs.position((), heaps.replacing(heap, &leaves));
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(())
    }

    fn combine(&self, _: &Heaps, found: &[((), u32)]) -> Result<u32> {
        let options = found.iter().map(|found| found.1);
        Ok(match self.genera {
            Some(genera) => genera.of_options(options),
            None if found.is_empty() => 1,
            None => Nimber::mex(options.map(Nimber::from)).into(),
        })
    }

    fn owned_bytes(&self, heaps: &Heaps) -> usize {
        heaps.owned_bytes()
    }
}
