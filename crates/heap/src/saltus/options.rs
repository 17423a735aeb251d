//! The options of one heap that have one value, as the accepting runs of the automaton.
//!
//! A pass up the bits finds the states that can be reached at each place, and a pass back down keeps
//! those from which a run can be finished. A walk among those meets no dead end, so each option costs
//! one step for each bit. The same few sets recur, so each is stored and worked on once.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{
    automaton::{Automaton, Id},
    claim::Claim,
    classes::Classes,
    effort::{Attempt, Effort, LOOK_UP},
    state::{State, Symbol},
};
use crate::families::Leaves;

/// The options in some `ways` of heap `class + period * laps` that are worth `nimber`.
pub(super) struct Question<'a> {
    pub claim: &'a Claim,
    pub ways: &'a [Leaves],
    pub class: u64,
    pub laps: &'a BigUint,
    pub nimber: &'a BigUint,
}

impl Question<'_> {
    /// Offers each option, a few of them more than once, for as long as `wants_more`.
    pub fn list(
        &self,
        effort: &mut Effort,
        mut wants_more: impl FnMut(Vec<BigUint>) -> bool,
    ) -> Attempt<()> {
        let high = self.nimber >> self.claim.low_bits;
        let symbol = |place| Symbol { lap: self.laps.bit(place), value: high.bit(place) };
        let word: Vec<Symbol> = (0..self.laps.bits().max(high.bits())).map(symbol).collect();
        effort.keep::<(Symbol, usize, State, [u8; 8])>(word.len())?;
        let mut automaton = Automaton::new(self.claim);
        self.each_start(effort, |_, state, effort| automaton.number(state, effort).map(|_| true))?;
        let runs = Runs::new(automaton, word, effort)?;
        self.each_start(effort, |classes, state, effort| {
            runs.each(state, self.claim, effort, |guesses| {
                wants_more(self.option(classes, guesses))
            })
        })
    }

    /// Visits the starting states with the right low bits, small amounts and classes first, for as
    /// long as `visit` returns true.
    fn each_start(
        &self,
        effort: &mut Effort,
        mut visit: impl FnMut(Classes, State, &mut Effort) -> Attempt<bool>,
    ) -> Attempt<()> {
        let claim = self.claim;
        let low = claim.low(self.nimber.iter_u64_digits().next().unwrap_or(0));
        for amount in 0..claim.amounts() {
            effort.spend(LOOK_UP)?;
            let openings = claim.openings(self.class, amount);
            for opening in openings.filter(|opening| self.ways.contains(&opening.way)) {
                for classes in claim.choices(opening.way, opening.total) {
                    effort.spend(1)?;
                    if claim.low_of(classes) == low
                        && let Some(parts) = claim.parts(opening.way, classes)
                        && !visit(classes, opening.with(parts), effort)?
                    {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// The parts that a run has guessed, in rising order.
    fn option(&self, classes: Classes, guesses: &[u8]) -> Vec<BigUint> {
        let part = |place: usize| {
            let bit = |guess: &u8| u8::from(guess & State::bit_of(place) != 0);
            let byte = |eight: &[u8]| eight.iter().rfold(0, |byte, guess| 2 * byte + bit(guess));
            let laps: Vec<u8> = guesses.chunks(8).map(byte).collect();
            BigUint::from_bytes_le(&laps) * self.claim.period + classes[place]
        };
        let mut parts: Vec<_> = (0..3).filter(|&place| classes[place] > 0).map(part).collect();
        parts.sort();
        parts
    }
}

/// Sets of states, each sorted and stored once.
#[derive(Default)]
struct Sets {
    all: Vec<Vec<Id>>,
    numbers: HashMap<Vec<Id>, usize>,
}

impl Sets {
    fn number(&mut self, mut set: Vec<Id>, effort: &mut Effort) -> Attempt<usize> {
        effort.spend(LOOK_UP * set.len())?;
        effort.keep::<[usize; 4]>(1)?;
        set.sort_unstable();
        if let Some(&number) = self.numbers.get(&set) {
            return Ok(number);
        }
        effort.keep::<Id>(set.len() + size_of::<Vec<Id>>())?;
        self.numbers.insert(set.clone(), self.all.len());
        self.all.push(set.as_slice().into());
        Ok(self.all.len() - 1)
    }
}

/// The runs that accept one word.
struct Runs<'a> {
    automaton: Automaton<'a>,
    word: Vec<Symbol>,
    sets: Sets,
    /// For each place in the word, and its end, the set of states that those runs pass through.
    live: Vec<usize>,
}

impl<'a> Runs<'a> {
    /// The runs may start from any state that the automaton has so far.
    fn new(mut automaton: Automaton<'a>, word: Vec<Symbol>, effort: &mut Effort) -> Attempt<Self> {
        let mut sets = Sets::default();
        let mut live = vec![sets.number((0..automaton.len() as Id).collect(), effort)?];
        let mut forward = HashMap::new();
        for (place, &symbol) in word.iter().enumerate() {
            let key = (live[place], symbol);
            if !forward.contains_key(&key) {
                let next = automaton.advance(&sets.all[live[place]], symbol, effort)?;
                forward.insert(key, sets.number(next, effort)?);
            }
            live.push(forward[&key]);
        }
        let ends = sets.all[live[word.len()]].iter().copied().filter(|&id| automaton.accepts(id));
        live[word.len()] = sets.number(ends.collect(), effort)?;
        let mut backward = HashMap::new();
        for (place, &symbol) in word.iter().enumerate().rev() {
            let key = (live[place], symbol, live[place + 1]);
            if !backward.contains_key(&key) {
                let is_live = |id: &Id| sets.all[live[place + 1]].binary_search(id).is_ok();
                let mut kept = Vec::new();
                for &id in &sets.all[live[place]] {
                    effort.spend(LOOK_UP)?;
                    if automaton.next(id, symbol, effort)?.iter().any(is_live) {
                        kept.push(id);
                    }
                }
                backward.insert(key, sets.number(kept, effort)?);
            }
            live[place] = backward[&key];
        }
        Ok(Self { automaton, word, sets, live })
    }

    fn is_live(&self, state: State, place: usize) -> bool {
        let live = &self.sets.all[self.live[place]];
        self.automaton.find(state).is_some_and(|id| live.binary_search(&id).is_ok())
    }

    /// Offers the guesses of each run from `start`, and returns whether still more are wanted.
    fn each(
        &self,
        start: State,
        claim: &Claim,
        effort: &mut Effort,
        mut wants_more: impl FnMut(&[u8]) -> bool,
    ) -> Attempt<bool> {
        if !self.is_live(start, 0) {
            return Ok(true);
        }
        let mut path = vec![(start, start.guesses())];
        let mut guesses = Vec::new();
        while let Some((state, untried)) = path.last_mut() {
            let place = guesses.len();
            effort.spend(LOOK_UP)?;
            if place == self.word.len() {
                effort.spend(place)?;
                effort.keep::<BigUint>(3 + place / 64)?;
                if !wants_more(&guesses) {
                    return Ok(false);
                }
            } else if let Some(guess) = untried.next() {
                let (symbol, next) = state.step(guess, claim);
                if symbol == self.word[place] && self.is_live(next, place + 1) {
                    path.push((next, next.guesses()));
                    guesses.push(guess);
                }
                continue;
            }
            path.pop();
            guesses.pop();
        }
        Ok(true)
    }
}
