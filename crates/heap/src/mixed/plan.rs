//! The parts that compute some families, and the mex of all that they give.

use grundy_core::{Result, engine::Budget};

use super::{
    choice::{Choice, Thrift},
    marks::Marks,
    missing::Missing,
    part::{Job, Part, Settings, Step},
    splits::Search,
};
use crate::{Families, engine::Values, families::Takes};

pub(super) struct Plan {
    pub thrift: Thrift,
    /// Whether a heap may cost far more than a look at the clock, or be worth sharing among threads.
    pub is_heavy: bool,
    /// The families that have a condition, and whether the present heap meets each.
    guarded: Vec<Takes>,
    conditions: Vec<bool>,
    /// The cheapest to ask come first.
    parts: Vec<Box<dyn Part>>,
    search: Option<Search>,
    marks: Marks,
}

impl Plan {
    pub fn new(families: &Families, thrift: Thrift, settings: &Settings) -> Self {
        let mut choice = Choice::new(families, thrift, settings);
        let parts = choice.take_parts();
        let Choice { is_heavy, guarded, search, .. } = choice;
        let conditions = vec![false; guarded.len()];
        Self { thrift, is_heavy, guarded, conditions, parts, search, marks: Marks::default() }
    }

    /// The most memory that it takes during `step`.
    pub fn bytes(&self, step: Step) -> usize {
        let search = self.search.as_ref().map_or(0, |search| search.bytes(step));
        let parts = self.parts.iter().map(|part| part.bytes(step));
        parts.fold(Marks::bytes(step.words()) + search, usize::saturating_add)
    }

    /// The least value that no option of the next heap has.
    #[inline]
    pub fn mex(
        &mut self,
        values: &Values,
        step: Step,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<usize> {
        let heap = values.len();
        for (met, takes) in self.conditions.iter_mut().zip(&self.guarded) {
            *met = takes.apply_to(heap as u64)?;
        }
        let job = Job { heap, values, step, conditions: &self.conditions, settings, budget };
        self.marks.reset(step.words());
        for part in &mut self.parts {
            part.enter(&job, &mut self.marks)?;
        }
        let missing = Missing { job: &job, parts: &self.parts, marks: &self.marks };
        match &mut self.search {
            Some(search) => search.mex(&job, &missing),
            None => Ok(missing.least()),
        }
    }

    /// Whether the heap of the last [`mex`](Self::mex) has a move that does not split it.
    pub fn found_a_move(&self) -> bool {
        self.marks.found_a_move()
    }
}
