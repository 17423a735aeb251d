//! A search and a quotient by turns, until one of them has the answer.
//!
//! No measure tells beforehand which is the quicker: a quotient may take a millisecond or be infinite.
//! Both keep their work between turns, and both are exact, so the clock decides only the speed.

use std::time::{Duration, Instant};

use grundy_core::{Error, Result, engine::Budget};
use grundy_misere::quotient::Labels;

use super::{ladder::Ladder, search::MisereValues};
use crate::{erased::AnyRule, tuning::Tuning};

/// The first turn, which is enough for most quotients that are finite.
const FIRST_TURN: Duration = Duration::from_millis(2);

/// The search gets this many times the quotient's time, which bounds what an infinite one wastes.
const SEARCH_SHARE: u32 = 2;

/// While the search has hope, the quotient may take the memory divided by this.
const QUOTIENT_DIVISOR: usize = 8;

/// Without a theorem the quotient must go through every heap, and is not tried for one above this.
const LARGEST_UNPROVEN: u64 = 1 << 24;

pub(crate) struct Race {
    pub values: MisereValues,
    pub ladder: Ladder,
    /// The time of each since the quotient last gave an answer.
    searched: Duration,
    climbed: Duration,
    /// Whether the quotient has outgrown its share.
    is_stuck: bool,
}

fn is_too_large(error: &Error) -> bool {
    matches!(error, Error::Memory { .. } | Error::Overflow { .. })
}

impl Race {
    pub fn new(tuning: &Tuning, labels: Labels) -> Self {
        let (values, searched, climbed) = Default::default();
        Self { values, ladder: Ladder::new(tuning, labels), searched, climbed, is_stuck: false }
    }

    /// Returns what `search` finds, or `None` once the ladder covers the heap `last`.
    pub fn run<T>(
        &mut self,
        rule: &dyn AnyRule,
        last: u64,
        budget: &Budget,
        mut search: impl FnMut(&mut MisereValues, &Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        let is_in_reach = self.ladder.theorem.is_some() || last <= LARGEST_UNPROVEN;
        while !self.ladder.covers(last) {
            budget.check()?;
            let is_racing = is_in_reach && !self.is_stuck;
            if is_racing && self.climbed * SEARCH_SHARE <= self.searched {
                self.climb_a_while(rule, last, budget)?;
                continue;
            }
            let turn =
                if is_racing { self.climbed * SEARCH_SHARE + FIRST_TURN } else { Duration::MAX };
            // What the quotient has freed may not serve the search, so its share stays apart.
            let kept_apart =
                if self.ladder.len() > 1 { budget.memory() / QUOTIENT_DIVISOR } else { 0 };
            let memory = budget.memory().saturating_sub(kept_apart.max(self.ladder.bytes()));
            let start = Instant::now();
            let found = search(&mut self.values, &budget.with_memory(memory).for_a_turn(turn));
            self.searched += start.elapsed();
            match found.map_err(|error| budget.with_whole_limit(error)) {
                Err(Error::Time { .. }) => {}
                Err(error) if is_in_reach && is_too_large(&error) => {
                    let free = budget.memory().saturating_sub(self.values.bytes());
                    let memory = free.max(budget.memory() / QUOTIENT_DIVISOR);
                    let climbed = self.ladder.climb(rule, last, &budget.with_memory(memory));
                    climbed.map_err(|other| if is_too_large(&other) { error } else { other })?;
                }
                found => return found.map(Some),
            }
        }
        Ok(None)
    }

    fn climb_a_while(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        let share = budget.with_memory(budget.memory() / QUOTIENT_DIVISOR);
        let start = Instant::now();
        let climbed = self.ladder.climb(rule, last, &share.for_a_turn(self.climbed + FIRST_TURN));
        self.climbed += start.elapsed();
        match climbed {
            Ok(()) => (self.searched, self.climbed) = Default::default(),
            Err(Error::Time { .. }) => {}
            Err(error) if is_too_large(&error) => self.is_stuck = true,
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
