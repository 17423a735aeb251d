//! The search for a smaller value that no option has.
//!
//! A *duty* says of a set of states and a bound that for every x, and every v < bound + rise·x, one
//! of the states accepts (x, v). It holds exactly when it holds at x = v = 0 and the four duties that
//! follow from the lowest bits of x and v hold. There are finitely many duties, and a false one leads
//! to one that fails at (0, 0) in as many steps as its x and v have bits.
//!
//! A duty need not be followed if another has a subset of its states and no smaller a bound, for the
//! other then fails no later. This is the antichain method for the universality of automata (De Wulf,
//! Doyen, Henzinger and Raskin, 2006).

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    automaton::{Automaton, Id},
    claim::Claim,
    effort::{Attempt, Effort, LOOK_UP},
    state::Symbol,
};

/// Duties with few states stand in for the most others, so taking them first ends a proof soonest.
/// But a false claim mostly fails at a small heap, so one turn in this many goes to the oldest duty.
const TURNS_TO_THE_OLDEST: usize = 2;

pub(super) struct Duty {
    pub states: Vec<Id>,
    pub bound: u32,
}

#[derive(Default)]
pub(super) struct Duties {
    /// In the order of their coming, with a gap for each that has been taken.
    waiting: Vec<Option<Duty>>,
    /// There are only gaps before this place.
    oldest: usize,
    /// The number of states and the place of each that may still be waiting.
    by_size: BinaryHeap<Reverse<(usize, usize)>>,
    /// Each duty that was followed, filed under one of its states.
    followed: Vec<Vec<Duty>>,
    /// The states of the duty that is being looked up. All are false between calls.
    marked: Vec<bool>,
}

impl Duties {
    pub fn add(&mut self, duty: Duty, effort: &mut Effort) -> Attempt<()> {
        effort.spend(4 * LOOK_UP)?;
        effort.keep::<Id>(duty.states.len())?;
        effort.keep::<(Duty, [usize; 2])>(1)?;
        self.by_size.push(Reverse((duty.states.len(), self.waiting.len())));
        self.waiting.push(Some(duty));
        Ok(())
    }

    fn take(&mut self, turn: usize) -> Option<Duty> {
        loop {
            let place = if turn.is_multiple_of(TURNS_TO_THE_OLDEST) {
                self.oldest += 1;
                self.oldest - 1
            } else {
                let Reverse((_, place)) = self.by_size.pop()?;
                place
            };
            if let Some(duty) = self.waiting.get_mut(place)?.take() {
                return Some(duty);
            }
        }
    }

    pub fn all_hold(
        mut self,
        claim: &Claim,
        automaton: &mut Automaton,
        effort: &mut Effort,
    ) -> Attempt<bool> {
        let mut turn = 0;
        while let Some(duty) = self.take(turn) {
            self.followed.resize_with(automaton.len(), Vec::new);
            self.marked.resize(automaton.len(), false);
            let asks_nothing = duty.bound == 0 && claim.rise() == 0;
            if asks_nothing || self.is_covered(&duty, effort)? {
                effort.release::<Id>(duty.states.len());
                continue;
            }
            let file = duty.states.iter().min_by_key(|&&id| self.followed[id as usize].len());
            let Some(&file) = file else { return Ok(false) };
            if duty.bound > 0 && !duty.states.iter().any(|&id| automaton.accepts(id)) {
                return Ok(false);
            }
            for symbol in Symbol::ALL {
                // 2v + value < bound + rise·(2x + lap), solved for v.
                let sum = duty.bound + claim.rise() * u32::from(symbol.lap);
                let bound = (sum + 1 - u32::from(symbol.value)) / 2;
                let states = automaton.advance(&duty.states, symbol, effort)?;
                self.add(Duty { states, bound }, effort)?;
            }
            self.followed[file as usize].push(duty);
            turn += 1;
        }
        Ok(true)
    }

    /// Whether a duty that was followed asks as much of a subset of these states.
    fn is_covered(&mut self, duty: &Duty, effort: &mut Effort) -> Attempt<bool> {
        let mut work = 2 * duty.states.len();
        duty.states.iter().for_each(|&id| self.marked[id as usize] = true);
        let mut others = duty.states.iter().flat_map(|&id| &self.followed[id as usize]);
        let covered = others.any(|other| {
            work += 1;
            other.bound >= duty.bound && {
                let shared =
                    other.states.iter().take_while(|&&id| self.marked[id as usize]).count();
                work += shared + 1;
                shared == other.states.len()
            }
        });
        duty.states.iter().for_each(|&id| self.marked[id as usize] = false);
        effort.spend(work)?;
        Ok(covered)
    }
}
