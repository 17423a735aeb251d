//! Looking for a table's pattern, and proving it.
//!
//! A theorem needs only a table that has repeated for long enough. A code that no theorem covers has
//! the pattern that its table appears to end in put to the test of the `saltus` module.

use grundy_core::{Result, engine::Budget};

use super::contents::{Contents, FIRST_LOOK, Trial};
use crate::{
    engine::Theorem,
    pattern::Pattern,
    period::{Finding, Period},
    saltus::{self, Verdict},
};

/// With a longest move beyond this, a table is large by the time that it can prove a period.
const LONG_WINDOW: u64 = 1 << 16;

/// The effort that any test of a pattern may take: some milliseconds.
const LEAST_EFFORT: u64 = 1 << 22;

/// The effort of a test on which a refusal waits, and of the last test before a search gives up.
pub(super) const PROBE_EFFORT: u64 = 1 << 28;
pub(super) const LAST_EFFORT: u64 = 1 << 31;

/// A test that was undecided is tried again only with this many times the effort.
const MORE_EFFORT: u64 = 4;

impl Contents {
    /// The effort for a test that only saves time: about what the table so far has cost.
    pub(super) fn passing_effort(&self) -> u64 {
        LEAST_EFFORT.max((self.values.len() as u64).saturating_pow(2) / 4)
    }

    /// The effort for a test that is the aim of the work: enough to try an undecided one again.
    pub(super) fn growing_effort(&self) -> u64 {
        let undecided = self.trial.and_then(|trial| trial.undecided_with);
        self.passing_effort().max(undecided.unwrap_or(0).saturating_mul(MORE_EFFORT))
    }

    /// Each look costs a pass over the table, so they come at lengths that grow by a factor, unless
    /// a repetition in sight can be proven sooner. A subtraction value costs little more than
    /// looking at it, so with short moves the factor is larger.
    pub(super) fn look_for_pattern(&mut self, effort: u64, budget: &Budget) -> Result<()> {
        let len = self.values.len() as u64;
        let (next, heed_promise) = match self.theorem {
            Some(Theorem::Window(..LONG_WINDOW)) => (len.saturating_mul(4), false),
            Some(Theorem::Window(_)) => (2 * len, true),
            _ => (len + len / 2, true),
        };
        self.next_look = next.max(FIRST_LOOK);
        if self.pattern.is_some() {
            return Ok(());
        }
        match self.theorem.map(|theorem| theorem.examine(&self.values)) {
            Some(Finding::Proven(period)) => self.pattern = Some(period.into()),
            Some(Finding::Promising(length)) if heed_promise => {
                self.next_look = length.max(len + len / 16).min(self.next_look);
            }
            Some(_) => {}
            None => self.test_apparent_pattern(effort, budget)?,
        }
        Ok(())
    }

    fn test_apparent_pattern(&mut self, effort: u64, budget: &Budget) -> Result<()> {
        let Some(code) = self.tuning.code(self.stored) else { return Ok(()) };
        let Some(claim) = saltus::apparent(self.values.len(), |heap| self.values.get(heap)) else {
            return Ok(());
        };
        let is_worth_trying = self.trial.filter(|trial| trial.claim == claim).is_none_or(|trial| {
            trial.undecided_with.is_some_and(|before| effort / MORE_EFFORT >= before)
        });
        if is_worth_trying {
            match saltus::prove(code, &self.start_of(claim), claim, effort, budget)? {
                Verdict::Proven => self.pattern = Some(claim),
                Verdict::Refuted => self.trial = Some(Trial { claim, undecided_with: None }),
                Verdict::Undecided => {
                    self.trial = Some(Trial { claim, undecided_with: Some(effort) })
                }
            }
        }
        Ok(())
    }

    /// The stored values up to the end of a pattern's first period.
    fn start_of(&self, Pattern { preperiod, period, .. }: Pattern) -> Vec<u32> {
        (0..(preperiod + period) as usize).map(|heap| self.values.get(heap)).collect()
    }

    /// The formula for heaps of any size, if the test has proven a pattern.
    pub fn formula(&self) -> Option<saltus::Formula> {
        let (code, pattern) = self.tuning.code(self.stored).zip(self.pattern)?;
        Some(saltus::Formula::new(code, &self.start_of(pattern), pattern))
    }

    /// Whether some length of table could prove a pattern.
    pub(super) fn is_provable(&self) -> bool {
        // The quotient of values is so often infinite that no search for its period is begun.
        let by_quotient = self.kind.is_outcomes() && self.has_quotient_theorem();
        self.theorem.is_some() || self.tuning.code(self.stored).is_some() || by_quotient
    }

    /// The period of the stored values, if a theorem has proven it, and that theorem.
    pub fn proof(&self) -> Option<(Theorem, Period)> {
        self.theorem.zip(self.pattern.and_then(Pattern::plain))
    }

    /// The length of table that the proof needs, if there is one.
    pub(super) fn proof_length(&self) -> Option<u64> {
        let by_theorem = self.proof().map(|(theorem, period)| theorem.length_needed(period));
        let by_quotient =
            self.pattern.and(self.misere.as_ref()).and_then(|race| race.ladder.proof_length());
        by_theorem.or(by_quotient).or(self.pattern.map(|found| found.preperiod + found.period))
    }

    /// The least pattern of the values as the user sees them, if those so far prove it.
    pub(super) fn reported_pattern(&self) -> Option<Pattern> {
        let found = self.pattern.or_else(|| match self.theorem?.examine(&self.values) {
            Finding::Proven(period) => Some(period.into()),
            _ => None,
        })?;
        if self.kind == self.stored {
            return Some(found);
        }
        let outcome = |heap| self.values.get(heap as usize).min(1);
        Some(found.plain().map_or_else(|| self.all_wins(found), |it| it.of_image(outcome).into()))
    }

    /// The pattern in which the values that the user sees appear to end.
    pub(super) fn apparent_pattern(&self) -> Option<Pattern> {
        let len = self.len.min(self.values.len() as u64) as usize;
        let seen = || saltus::apparent(len, |heap| self.values.get(heap).min(self.cap()));
        let refuted = self.trial.filter(|trial| trial.undecided_with.is_none());
        let stands = |claim: &Pattern| refuted.is_none_or(|trial| trial.claim != *claim);
        self.reported_pattern().or_else(|| seen().filter(stands))
    }
}
