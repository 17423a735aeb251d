//! A rule's quotient, heap by heap, until its period is proven.
//!
//! **Why a period holds.** The verifier looks at a heap only through its element and the elements of its
//! options. Once the elements have repeated for as long as the rule's [`Theorem`] asks, the options of
//! each later heap have the same elements as those of the heap one period before, by the argument that
//! serves for nimbers. Given that heap's element too, it passes both checks as that one did. All of this
//! is within one monoid: the elements are those of the latest quotient, never of an earlier one.

use std::ops::ControlFlow;

use grundy_core::{Error, Result, engine::Budget};
use grundy_misere::quotient::{Labels, Monoid, Options, Rule, Tower};

use crate::{
    engine::{Theorem, Values},
    erased::AnyRule,
    octal::OctalTakes,
    period::{Finding, Period},
    tuning::Tuning,
};

/// It looks for a period when it has grown by this part, or sooner if a repetition promises a proof.
const LOOK_PART: u64 = 8;

/// The options of one heap may take the memory divided by this.
const OPTIONS_DIVISOR: usize = 8;

pub(crate) struct Ladder {
    tower: Tower,
    octal: Option<OctalTakes>,
    pub theorem: Option<Theorem>,
    pub period: Option<Period>,
    next_look: u64,
}

/// A rule as a tower needs it.
struct Moves<'a> {
    rule: &'a dyn AnyRule,
    octal: Option<&'a OctalTakes>,
    memory: usize,
}

impl Rule for Moves<'_> {
    fn list(&self, heap: usize, options: &mut Options) -> Result<()> {
        let Some(takes) = self.octal else {
            return self.rule.visit_options(heap as u64, &mut |leaves| {
                options.add(leaves.iter().map(|&part| part as usize));
                match options.bytes() > self.memory / OPTIONS_DIVISOR {
                    true => Err(Error::memory(self.memory, "a heap has too many options")),
                    false => Ok(ControlFlow::Continue(())),
                }
            });
        };
        let rests = |takes: &'_ [usize]| {
            Vec::from_iter(takes.iter().filter(|&&take| take < heap).map(|take| heap - take))
        };
        if takes.whole.contains(&heap) {
            options.add([]);
        }
        rests(&takes.single).into_iter().for_each(|rest| options.add([rest]));
        rests(&takes.split)
            .into_iter()
            .for_each(|rest| options.add_splits(rest, takes.parts_end(rest)));
        Ok(())
    }
}

impl Ladder {
    pub fn new(tuning: &Tuning, labels: Labels) -> Self {
        let (octal, theorem) = (tuning.octal().cloned(), tuning.quotient_theorem());
        Self { tower: Tower::new(labels), octal, theorem, period: None, next_look: 0 }
    }

    pub fn monoid(&self) -> &Monoid {
        self.tower.monoid()
    }

    /// How many heaps are verified, heap 0 included.
    pub fn len(&self) -> u64 {
        self.tower.heaps().len() as u64
    }

    /// The heaps that the proof of its period needs.
    pub fn proof_length(&self) -> Option<u64> {
        Some(self.theorem?.length_needed(self.period?))
    }

    pub fn bytes(&self) -> usize {
        self.tower.bytes()
    }

    pub fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.len()
    }

    /// The element of a heap that it [covers](Self::covers).
    #[inline]
    pub fn element(&self, heap: u64) -> usize {
        self.tower.heaps()[self.period.map_or(heap, |period| period.reduce(heap)) as usize].into()
    }

    /// The label of the sum of such heaps and a position of the element `others`.
    #[inline]
    pub fn label(&self, heaps: &[u64], others: usize) -> u8 {
        let monoid = self.monoid();
        monoid.labels()
            [heaps.iter().fold(others, |all, &heap| monoid.product(all, self.element(heap)))]
    }

    /// Goes on until it covers `last`.
    pub fn climb(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        while !self.covers(last) {
            let moves = Moves { rule, octal: self.octal.as_ref(), memory: budget.memory() };
            self.tower.add_heap(&moves, budget)?;
            if self.len() >= self.next_look {
                self.look();
            }
        }
        Ok(())
    }

    pub fn look(&mut self) {
        let Some(theorem) = self.theorem.filter(|_| self.period.is_none()) else { return };
        self.next_look = self.len() + self.len() / LOOK_PART;
        match theorem.examine(&Values::U16(self.tower.heaps().into())) {
            Finding::Proven(period) => self.period = Some(period),
            Finding::Promising(length) => self.next_look = self.next_look.min(length),
            Finding::Nothing => {}
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        self.tower.encode()
    }

    /// The ladder of the same rule that a checkpoint holds, if the verifier passes it.
    pub fn decode(
        &self,
        bytes: &[u8],
        rule: &dyn AnyRule,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let moves = Moves { rule, octal: self.octal.as_ref(), memory: budget.memory() };
        Ok(Tower::decode(bytes, &moves, budget)?.map(|tower| self.with(tower)))
    }

    /// The ladder of only the heaps up to `last`, which it has verified.
    pub fn up_to(&self, last: u64, rule: &dyn AnyRule, budget: &Budget) -> Result<Self> {
        let moves = Moves { rule, octal: self.octal.as_ref(), memory: budget.memory() };
        Ok(self.with(self.tower.up_to(last as usize, &moves, budget)?))
    }

    fn with(&self, tower: Tower) -> Self {
        let mut ladder = Self { tower, octal: self.octal.clone(), period: None, ..*self };
        ladder.look();
        ladder
    }
}
