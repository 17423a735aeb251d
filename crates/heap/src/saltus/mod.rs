//! Periods with a saltus: seeing them, proving them, and playing by them.
//!
//! # The idea
//!
//! The claim is that G(n + p) = G(n) + s for all n ≥ e. Extend the first e + p values by that rule
//! to a function F on all heaps. Every part of an option is smaller than its heap, so by induction
//! F is G exactly when F obeys the mex rule at every heap, with options valued by F itself:
//!
//! 1. no option of n is worth F(n), and
//! 2. every smaller value is that of some option.
//!
//! Nothing in these depends on G, so the first values need not be trusted. Both are decided for all
//! heaps at once. If the code never splits, a finite number of heaps settles them (`unsplit`).
//!
//! Otherwise write a heap as r + p·x, worth F(r) + s·x. Its *class* r is below e + p, and its *laps*
//! x are 0 if r < e. Fix the amount that a move takes and the classes of its parts. Then the laps of
//! the heap are a constant plus those of the parts, and the option's value is an XOR of terms
//! F(rᵢ) + s·xᵢ. Both can be worked out in binary, lowest bit first, with carries that stay bounded.
//! So a finite automaton, which guesses the bits of the xᵢ, accepts just the pairs (x, v) for which
//! heap r + p·x has an option worth v (`state`, `classes`). Each condition is then a search of a
//! finite graph (`split`, `duties`), and the accepting runs are the options of a given value (`options`).
//!
//! # A worked case
//!
//! Lasker's Nim takes any amount or splits a heap in two. It starts 0, 1, 2, 4, 3, with e = 1 and
//! p = s = 4, so heap 3 + 4x should be worth 4 + 4x. A split of it has parts of classes 1 and 2, or
//! 3 and 4. Whatever their laps, their values end in the bits 01 and 10, or 00 and 11. The XOR ends in
//! 11, so no split is worth 4 + 4x. And some split must be worth 3 + 4x, since no smaller heap is.
//! With classes 1 and 2 that asks for x₁ + x₂ = x and x₁ XOR x₂ = x. The automaton's state is the
//! carry of the sum, and it accepts every x by guessing x₁ = 0, which never carries.

mod apparent;
mod automaton;
mod claim;
mod classes;
mod duties;
mod effort;
mod formula;
mod options;
mod split;
mod state;
#[cfg(test)]
mod tests;
mod unsplit;

use grundy_core::{Result, engine::Budget};

pub(crate) use self::{apparent::apparent, formula::Formula};
use self::{
    claim::Claim,
    effort::{Effort, Stop},
};
use crate::{families::Code, pattern::Pattern};

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It gives the value of every heap.
    Proven,
    /// It gives some heap a wrong value, perhaps one beyond any table.
    Refuted,
    /// The effort or the memory ran out.
    Undecided,
}

/// Decides whether `start`, continued by `claim`, is the table of `code`.
///
/// `start` has the values of the heaps below `preperiod + period`. Any other length, or a period
/// of 0, claims nothing and is undecided. A unit of `effort` is a few nanoseconds of work.
pub(crate) fn prove(
    code: &Code,
    start: &[u32],
    claim: Pattern,
    effort: u64,
    budget: &Budget,
) -> Result<Verdict> {
    budget.check()?;
    if claim.period == 0 || claim.preperiod.checked_add(claim.period) != Some(start.len() as u64) {
        return Ok(Verdict::Undecided);
    }
    if rises_too_fast(start, claim) {
        return Ok(Verdict::Refuted);
    }
    // The automaton keeps values and sizes in 32 bits.
    if start.len().max(code.head.len() + code.cycle.len()) > claim::MOST_CLASSES {
        return Ok(Verdict::Undecided);
    }
    let claim = Claim::new(code, start, claim);
    if claim.values.iter().any(|&value| value.max(claim.saltus) > claim::LARGEST_VALUE) {
        return Ok(Verdict::Undecided);
    }
    let effort = &mut Effort::new(effort, budget);
    let holds = if claim.most_parts() > 1 {
        split::holds(&claim, effort)
    } else {
        unsplit::holds(&claim, effort)
    };
    match holds {
        Ok(true) => Ok(Verdict::Proven),
        Ok(false) => Ok(Verdict::Refuted),
        Err(Stop::Spent) => Ok(Verdict::Undecided),
        Err(Stop::Budget(error)) => Err(error),
    }
}

/// Whether some claimed value is plainly impossible. XORs of values below a power of two stay below
/// it, so the next mex is at most that power.
fn rises_too_fast(start: &[u32], claim: Pattern) -> bool {
    let next = claim.saltus.saturating_add(start[claim.preperiod as usize].into());
    let mut most = 0;
    for value in start.iter().map(|&value| u64::from(value)).chain([next]) {
        if value > most {
            return true;
        }
        most = most.max((value + 1).next_power_of_two());
    }
    false
}
