//! Extending a stream: as a whole table at first, and then by its trail.

use std::{path::Path, time::Instant};

use grundy_core::{Error, Result, engine::Budget};

use super::{
    policy::{self, Policy},
    rolling::Rolling,
};
use crate::{
    TableKind,
    engine::Values,
    erased::AnyRule,
    pattern::Pattern,
    period::Period,
    table::{
        contents::Contents,
        growth::{Goal, PROBE},
        resume::Resumed,
        room,
    },
    trail::{Replay, Trail, repeat_of_outcomes},
};

/// A table that is still whole is reviewed once it has grown by this part and by so many heaps.
const REVIEW_PART: u64 = 4;
const SHORTEST_REVIEW: u64 = 1 << 12;

/// All of a stream but its rule and its limits. Every method that takes a rule must be given that one.
pub(super) struct Flow {
    /// It has the checkpoint, and the values too unless they are `rolling`.
    pub whole: Contents,
    pub rolling: Option<Rolling>,
    pub policy: Policy,
    /// The length at which to ask next whether a whole table should roll.
    next_review: u64,
    /// The greatest depth that has failed to certify a heap.
    failed_depth: usize,
    /// The period that the user sees, once a rolling table has proven one.
    pub seen: Option<Period>,
}

impl Flow {
    pub fn new(rule: &dyn AnyRule, kind: TableKind) -> Self {
        let whole = Contents::new(rule, kind);
        let policy = Policy::default();
        Self { whole, rolling: None, policy, next_review: 0, failed_depth: 0, seen: None }
    }

    /// How many heaps have been computed.
    pub fn computed(&self) -> u64 {
        self.rolling.as_ref().map_or(self.whole.values.len() as u64, |it| it.trail.len())
    }

    fn is_proven(&self) -> bool {
        self.rolling.as_ref().map_or(self.whole.pattern.is_some(), |it| it.period().is_some())
    }

    fn reaches(&self, len: u64) -> bool {
        self.is_proven() || self.computed() >= len
    }

    fn may_roll(&self) -> bool {
        self.whole.kernel.is_some() && self.whole.tuning.streamed().is_some()
    }

    pub fn keep_in(&mut self, rule: &dyn AnyRule, path: &Path, budget: &Budget) -> Result<Resumed> {
        if self.computed() > 0 || self.whole.checkpoint.is_some() {
            return Err(Error::input(
                "a stream takes its checkpoint once, before it computes any heap",
            ));
        }
        let (resumed, trail) = self.whole.keep_stream_in(rule, path, budget)?;
        // A trail that was cut short may have too few heaps for its depth.
        let is_short = trail.as_ref().is_some_and(|it| it.len() < 4 * it.depth as u64);
        self.rolling = trail.map(|trail| Rolling::new(trail, self.whole.theorem));
        if is_short {
            self.unroll(self.computed(), budget)?;
        }
        // The kernel knows its sparse space only after a step.
        self.next_review = self.computed() + 1;
        Ok(resumed)
    }

    /// Fails if the heaps up to `last` are out of reach, after looking for a pattern a while.
    pub fn reserve(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        let len = last.saturating_add(1);
        let fits = self.rolling.is_none() && self.whole.may_fit(len, budget);
        if fits || !self.may_roll() || last == u64::MAX {
            return self.whole.reserve(rule, last, budget);
        }
        let deadline = Instant::now() + PROBE;
        loop {
            let streams = self.rolling.is_some() || policy::is_promising(&self.whole, budget);
            if self.reaches(len) || (streams && len <= policy::LONGEST) {
                return Ok(());
            }
            let before = self.computed();
            let probed = self.advance(rule, 2 * before + SHORTEST_REVIEW, Some(deadline), budget);
            self.save(budget).and(probed)?;
            if self.computed() == before && !self.is_proven() {
                self.look(budget)?;
                return if self.is_proven() { Ok(()) } else { Err(self.refusal(streams, budget)) };
            }
        }
    }

    fn refusal(&self, streams: bool, budget: &Budget) -> Error {
        match self.whole.too_large(budget) {
            Error::Memory { limit, reason, .. } if streams => Error::memory(
                limit,
                format!("{reason}\n  hint: up to heap 2^48 it is streamed instead"),
            ),
            other => other,
        }
    }

    /// Makes the values known up to `last`, for which room has been reserved. Unless that fails, the
    /// latest of a rolling table may not be [saved](Self::save) yet.
    pub fn reach(&mut self, rule: &dyn AnyRule, last: u64, budget: &Budget) -> Result<()> {
        let len = last.saturating_add(1);
        let advanced =
            self.advance(rule, len, None, budget).and_then(|()| self.name_period(budget));
        if advanced.is_err() {
            return self.save(budget).and(advanced);
        }
        let Some(rolling) = &self.rolling else { return self.whole.reach(rule, last, budget) };
        // Far past a proof, looking values up is much quicker than computing them.
        if let Some(found) = rolling.period()
            && let stored = found.preperiod + found.period
            && let bytes = stored.saturating_mul(self.width() as u64) / 8
            && len / 2 > self.computed()
            && bytes <= self.policy.largest_unrolled.min(budget.memory() / 2) as u64
        {
            self.save(budget)?;
            self.unroll(stored, budget)?;
            self.whole.pattern = Some(found.into());
        }
        Ok(())
    }

    /// As [`Contents::find_pattern`], which also says how many heaps that took.
    pub fn find_pattern(
        &mut self,
        rule: &dyn AnyRule,
        limit: u64,
        budget: &Budget,
    ) -> Result<Option<Pattern>> {
        let len = limit.saturating_add(1);
        let mut search = || {
            self.advance(rule, len, None, budget)?;
            if self.rolling.is_some() {
                self.look(budget)?;
            }
            self.name_period(budget)
        };
        let searched = search();
        let searched = self.save(budget).and(searched);
        match &self.rolling {
            None => {
                self.whole.len = self.whole.len.max(self.computed() * u64::from(searched.is_err()));
                searched?;
                self.whole.find_pattern(rule, limit, budget)
            }
            Some(rolling) => {
                // The theorem's length is the one that a whole table reports, and is never too short.
                let proof = rolling.theorem.zip(rolling.period());
                let needed = proof.map(|(theorem, found)| theorem.length_needed(found));
                let computed = self.computed();
                self.whole.len = needed.map_or(computed, |needed| needed.min(len.max(computed)));
                searched.map(|()| self.seen.map(Into::into))
            }
        }
    }

    fn look(&mut self, budget: &Budget) -> Result<()> {
        match &mut self.rolling {
            Some(rolling) => rolling.look(budget),
            None => self.whole.look_briefly(budget),
        }
    }

    fn name_period(&mut self, budget: &Budget) -> Result<()> {
        if let Some(rolling) = &self.rolling
            && let Some(found) = rolling.period().filter(|_| self.seen.is_none())
        {
            self.seen = Some(match self.whole.kind == self.whole.stored {
                true => found,
                false => repeat_of_outcomes(&rolling.trail.source, found, budget)?,
            });
        }
        Ok(())
    }

    /// Returns once all that has been computed is on the disk.
    pub fn save(&mut self, budget: &Budget) -> Result<()> {
        let Some(file) = &mut self.whole.checkpoint else { return Ok(()) };
        match &self.rolling {
            Some(rolling) => file.save_trail(&rolling.trail),
            None => file.save(&self.whole.values, budget),
        }
    }

    /// Computes heaps up to `len` in all, or to a proof, or until a deadline. It leaves a table that
    /// cannot roll to the caller, as it does one that has filled the memory.
    fn advance(
        &mut self,
        rule: &dyn AnyRule,
        len: u64,
        deadline: Option<Instant>,
        budget: &Budget,
    ) -> Result<()> {
        while self.may_roll() && !self.reaches(len) && deadline.is_none_or(|it| Instant::now() < it)
        {
            let before = self.computed();
            budget.reach(before)?;
            if let Some(rolling) = &mut self.rolling {
                let is_certified = rolling.step(len, budget)?;
                if let Some(file) = self.whole.checkpoint.as_mut().filter(|file| file.is_due()) {
                    file.save_trail(&rolling.trail)?;
                }
                if !is_certified {
                    self.widen(budget)?;
                }
            } else if before >= self.next_review {
                self.review(budget);
            } else {
                let end = self.whole.room_for(len.min(self.next_review), budget);
                let goal =
                    deadline.map_or(Goal::Towards(end), |deadline| Goal::Probe(deadline, end));
                match self.whole.compute(rule, goal, budget) {
                    Ok(()) if self.computed() > before || self.is_proven() => {}
                    Ok(()) | Err(Error::Memory { .. }) if self.review(budget) => {}
                    Ok(()) | Err(Error::Memory { .. }) => break,
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    /// Makes a whole table roll if it should, and returns whether it does.
    fn review(&mut self, budget: &Budget) -> bool {
        let len = self.computed();
        let first = policy::crowded(&self.whole, budget).min(self.policy.whole_until as u64);
        self.next_review =
            if len < first { first } else { len + SHORTEST_REVIEW.max(len / REVIEW_PART) };
        if let Some((recurrence, depth)) = self.policy.roll(&self.whole, self.failed_depth, budget)
        {
            let trail = Trail::new(recurrence, &self.whole.values, depth);
            self.rolling = Some(Rolling::new(trail, self.whole.theorem));
            self.whole.values = Values::new(self.whole.stored.is_outcomes());
            self.whole.renew_kernel();
        }
        self.rolling.is_some()
    }

    /// The bits that the largest value of a rolling table takes.
    fn width(&self) -> usize {
        let landmarks = self.rolling.iter().flat_map(|it| &it.trail.source.landmarks);
        let values = landmarks.map(|landmark| landmark.tally.classes.len()).max().unwrap_or(1);
        self.whole.values.width_with(values as u64 - 1)
    }

    /// Keeps more of a table whose next heap cannot be certified: deeper ends, or else all of it.
    fn widen(&mut self, budget: &Budget) -> Result<()> {
        let (len, width) = (self.computed(), self.width());
        let Some(rolling) = &mut self.rolling else { return Ok(()) };
        let depth = rolling.trail.depth;
        self.failed_depth = depth;
        match policy::deeper(depth, len, width, budget) {
            Ok(deeper) => rolling.deepen(deeper),
            Err(_) if room::spare(len + 1, width, budget).is_some() => self.unroll(len, budget)?,
            Err(deeper) if deeper > depth => rolling.deepen(deeper),
            Err(_) => {
                let reason = format!(
                    "heap {len} may have a rare value, and to tell takes more than the first and last {depth} heaps"
                );
                return Err(Error::memory(budget.memory(), reason));
            }
        }
        Ok(())
    }

    /// Makes a rolling table whole again, with its first `len` values.
    fn unroll(&mut self, len: u64, budget: &Budget) -> Result<()> {
        let width = self.width();
        let Some(rolling) = &mut self.rolling else { return Ok(()) };
        rolling.rest();
        let mut values = Values::new(width == 1);
        values.restore(0, width);
        if room::spare(len, width, budget).is_none() || values.reserve(len as usize).is_err() {
            return Err(Error::memory(budget.memory(), format!("{len} heaps do not fit")));
        }
        Replay::default().append_to(&mut values, &rolling.trail.source, 0..len, budget)?;
        self.whole.values = values;
        self.rolling = None;
        self.next_review = len + len / REVIEW_PART;
        Ok(())
    }
}
