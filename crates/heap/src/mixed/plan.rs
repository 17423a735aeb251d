//! The parts that compute some families, and the mex of all that they give.

use grundy_core::{Result, engine::Budget};

use super::{
    choice::{Choice, Thrift},
    marks::Marks,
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
        if let Some(search) = &mut self.search {
            search.enter(&job, &mut self.marks);
        }
        let mut missing =
            Missing { job: &job, parts: &self.parts, marks: &self.marks, next: 0, word: 0 };
        match &mut self.search {
            Some(search) => search.first_absent(&job, &mut || missing.take()),
            None => Ok(missing.take()),
        }
    }

    /// Whether the heap of the last [`mex`](Self::mex) has a move that does not split it.
    pub fn found_a_move(&self) -> bool {
        self.marks.found_a_move()
    }
}

/// The values that no part gives, in rising order and without end.
struct Missing<'a> {
    job: &'a Job<'a>,
    parts: &'a [Box<dyn Part>],
    marks: &'a Marks,
    /// The first word that has not been looked at.
    next: usize,
    /// What is left of the word before it.
    word: u64,
}

impl Missing<'_> {
    #[inline]
    fn take(&mut self) -> usize {
        while self.word == 0 {
            while self.marks.word(self.next) == !0 {
                self.next += 1;
            }
            let index = self.parts.iter().fold(self.next, |index, part| part.skip(index));
            self.word = !self.marks.word(index);
            for part in self.parts {
                if self.word != 0 {
                    self.word &= !part.word(self.job, index, self.word);
                }
            }
            self.next = index + 1;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        64 * (self.next - 1) + bit
    }
}
