//! The mex rule at every heap, for any code, by two searches of the automaton.
//!
//! The heaps of one class are worth `high + rise·x` above their low bits. That no option is worth as
//! much is a search of pairs: a state, and the carry of that sum. That every smaller value occurs is
//! a search of sets of states, in `duties`.

use hashbrown::HashSet;

use super::{
    automaton::{Automaton, Id},
    claim::Claim,
    duties::{Duties, Duty},
    effort::{Attempt, Effort, LOOK_UP},
    state::{State, Symbol},
};
use crate::families::Leaves;

/// Whether the claimed values obey the mex rule.
pub(super) fn holds(claim: &Claim, effort: &mut Effort) -> Attempt<bool> {
    let mut kinds = Kinds::default();
    for heap in 0..claim.classes() {
        kinds.add_total(heap, claim, effort)?;
        if !kinds.has_mex(heap, claim, effort)? {
            return Ok(false);
        }
    }
    for total in claim.classes()..=claim.largest_total(Leaves::Three) {
        kinds.add_total(total, claim, effort)?;
    }
    let mut automaton = Automaton::new(claim);
    let mut duties = Vec::new();
    let mut equals = Equals::default();
    for class in claim.preperiod..claim.classes() {
        let value = claim.values[class as usize];
        let starts = kinds.starts(class, claim, &mut automaton, effort)?;
        for (low, states) in (0..).zip(starts) {
            if low == claim.low(value) {
                states.iter().try_for_each(|&id| equals.add(id, claim.high(value), effort))?;
            }
            let bound = claim.high(value) + u32::from(low < claim.low(value));
            effort.keep::<Id>(states.len())?;
            duties.push(Duty { states, bound });
        }
        if equals.any(claim, &mut automaton, effort)? {
            return Ok(false);
        }
    }
    smaller_values_occur(&duties, claim, &mut automaton, effort)
}

/// Whether the duties hold. Each part with laps multiplies the states, and the options with fewer
/// such parts often have every value between them, so those are tried first.
fn smaller_values_occur(
    duties: &[Duty],
    claim: &Claim,
    automaton: &mut Automaton,
    effort: &mut Effort,
) -> Attempt<bool> {
    for parts in 1..=claim.most_parts() {
        let mut search = Duties::default();
        for duty in duties {
            effort.spend(duty.states.len())?;
            let states = duty.states.iter().copied().filter(|&id| automaton.parts(id) <= parts);
            search.add(Duty { states: states.collect(), bound: duty.bound }, effort)?;
        }
        if search.all_hold(claim, automaton, effort)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// For each way and each sum of classes, the low bits and carries that its options can have.
#[derive(Default)]
struct Kinds([Vec<Vec<(u32, State)>>; Leaves::ALL.len()]);

impl Kinds {
    /// Lists those of the next total.
    fn add_total(&mut self, total: u64, claim: &Claim, effort: &mut Effort) -> Attempt<()> {
        let mut seen = HashSet::new();
        effort.spend(claim.code.head.len() + claim.code.cycle.len())?;
        for way in Leaves::ALL {
            if total > claim.largest_total(way) || !claim.uses(way) {
                continue;
            }
            let mut kinds = Vec::new();
            seen.clear();
            for classes in claim.choices(way, total) {
                effort.spend(LOOK_UP)?;
                let Some(parts) = claim.parts(way, classes) else { continue };
                let kind = (claim.low_of(classes), parts.sorted());
                if seen.insert(kind) {
                    effort.keep::<(u32, State)>(1)?;
                    kinds.push(kind);
                }
            }
            self.0[way as usize].push(kinds);
        }
        Ok(())
    }

    fn of(&self, way: Leaves, total: u64) -> &[(u32, State)] {
        self.0[way as usize].get(total as usize).map_or(&[], Vec::as_slice)
    }

    /// Whether the rule holds at one of the first heaps, whose parts have no laps.
    fn has_mex(&self, heap: u64, claim: &Claim, effort: &mut Effort) -> Attempt<bool> {
        let mut values = HashSet::new();
        let last = if claim.code.cycle.is_empty() { heap.min(claim.amounts() - 1) } else { heap };
        for amount in 0..=last {
            effort.spend(1)?;
            for way in claim.code.digit(amount).ways() {
                let kinds = self.of(way, heap - amount);
                effort.spend(LOOK_UP * kinds.len())?;
                values.extend(kinds.iter().filter_map(|(low, parts)| {
                    Some(u64::from(parts.resting_value()?) << claim.low_bits | u64::from(*low))
                }));
            }
        }
        Ok((0..).find(|value| !values.contains(value)) == Some(claim.values[heap as usize]))
    }

    /// The starting states of a class of heaps, for each choice of the low bits of a value.
    fn starts(
        &self,
        class: u64,
        claim: &Claim,
        automaton: &mut Automaton,
        effort: &mut Effort,
    ) -> Attempt<Vec<Vec<Id>>> {
        effort.spend(1 << claim.low_bits)?;
        effort.keep::<Vec<Id>>(1 << claim.low_bits)?;
        let mut starts = vec![Vec::new(); 1 << claim.low_bits];
        let mut seen = HashSet::new();
        for amount in 0..claim.amounts() {
            effort.spend(LOOK_UP)?;
            for opening in claim.openings(class, amount) {
                effort.spend(1)?;
                for &(low, parts) in self.of(opening.way, opening.total) {
                    let id = automaton.number(opening.with(parts), effort)?;
                    if seen.insert((low, id)) {
                        starts[low as usize].push(id);
                    }
                }
            }
        }
        Ok(starts)
    }
}

/// The search for an option that is worth as much as its heap.
#[derive(Default)]
struct Equals {
    /// A state, with the carry of the heap's own value.
    seen: HashSet<(Id, u32)>,
    waiting: Vec<(Id, u32)>,
}

impl Equals {
    fn add(&mut self, id: Id, carry: u32, effort: &mut Effort) -> Attempt<()> {
        effort.spend(LOOK_UP)?;
        if self.seen.insert((id, carry)) {
            effort.keep::<[(Id, u32); 2]>(1)?;
            self.waiting.push((id, carry));
        }
        Ok(())
    }

    fn any(
        &mut self,
        claim: &Claim,
        automaton: &mut Automaton,
        effort: &mut Effort,
    ) -> Attempt<bool> {
        while let Some((id, carry)) = self.waiting.pop() {
            if carry == 0 && automaton.accepts(id) {
                return Ok(true);
            }
            for lap in [false, true] {
                let sum = carry + claim.rise() * u32::from(lap);
                for &next in automaton.next(id, Symbol { lap, value: sum % 2 == 1 }, effort)? {
                    self.add(next, sum / 2, effort)?;
                }
            }
        }
        Ok(false)
    }
}
