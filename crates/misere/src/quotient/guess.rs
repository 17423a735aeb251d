//! A monoid that gets more positions right. Nothing here needs to be right for an answer to be.
//!
//! **The idea.** A monoid that gets a position wrong has confused it with a smaller one. So it is
//! multiplied by *counters*, each of which counts one size of heap, until that position is the least
//! with its element. Each element is then labelled by the moves of its least position, in order. That
//! keeps the labels of all smaller positions and mends the one that was wrong. What the counters tell
//! apart to no purpose is merged again when the monoid is reduced.
//!
//! **A case.** In Nim, heaps of 1 have the quotient {1, a}. For heaps of 2, a counter gives 1, b, b², b³
//! with b⁴ = b², each also times a. The labels make a and b² the losses, and b³ turns out to be like b.

use grundy_core::{Error, Result, engine::Budget};

use super::{
    machine::{Letter, Machine, Ranking},
    monoid::{Element, Labels, Monoid},
    options::{Options, Rule},
};

/// The most states of all counters together.
const MOST_COUNTS: usize = 1 << 11;

/// About the bytes that a state takes, besides those for each letter, until it is reduced.
const BYTES_A_STATE: usize = 64;
const BYTES_A_LETTER: usize = 8;

const STATES_BETWEEN_CHECKS: usize = 1024;

/// A monoid with the element of each heap.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub monoid: Monoid,
    pub heaps: Vec<Element>,
}

/// It counts exactly up to `tail`, and from there on round a cycle.
struct Counter {
    /// What each heap adds to the count.
    weights: Vec<usize>,
    tail: usize,
    cycle: usize,
}

impl Counter {
    /// A counter for up to so many of a heap. Nearly all elements of known quotients settle at their
    /// square into cycles of 1 or 2, and a long tail suggests a longer cycle.
    fn new(weights: Vec<usize>, count: usize) -> Self {
        let cycle = match count {
            ..8 => 2,
            8..16 => 4,
            _ => 12,
        };
        Self { weights, tail: count.max(2), cycle }
    }

    fn size(&self) -> usize {
        self.tail + self.cycle
    }

    fn sum(&self, a: usize, b: usize) -> usize {
        (a + b).checked_sub(self.tail).map_or(a + b, |past| self.tail + past % self.cycle)
    }
}

/// A monoid times some counters. A state is an element, shifted to leave room for the counts.
struct Product<'a> {
    monoid: &'a Monoid,
    shift: u32,
    /// The sum of each two counts.
    sums: Vec<u16>,
    /// The state of each heap.
    heaps: Vec<u32>,
    ranking: Ranking,
}

impl<'a> Product<'a> {
    fn new(
        monoid: &'a Monoid,
        heaps: &[Element],
        counters: &[Counter],
        budget: &Budget,
    ) -> Result<Self> {
        let size = counters.iter().map(Counter::size).fold(1, usize::saturating_mul);
        if size > MOST_COUNTS {
            return Err(Error::overflow("the next guess at the quotient"));
        }
        let shift = size.next_power_of_two().ilog2();
        let states = monoid.order() << shift;
        let bytes = states
            * (BYTES_A_STATE + BYTES_A_LETTER * (monoid.machine.letters.len() + counters.len()));
        if bytes + (size << shift) * size_of::<u16>() > budget.memory() {
            return Err(Error::memory(
                budget.memory(),
                "the next guess at the quotient does not fit",
            ));
        }
        let mut heaps = Vec::from_iter(heaps.iter().map(|&element| u32::from(element) << shift));
        let mut sums = vec![0; size << shift];
        let mut unit = 1;
        for counter in counters {
            for (state, &weight) in heaps.iter_mut().zip(&counter.weights) {
                *state += (unit * counter.sum(weight, 0)) as u32;
            }
            let count = |counts: usize| counts / unit % counter.size();
            for (a, row) in sums.chunks_mut(1 << shift).enumerate() {
                (0..size).for_each(|b| row[b] += (unit * counter.sum(count(a), count(b))) as u16);
            }
            unit *= counter.size();
        }
        let mut product =
            Self { monoid, shift, sums, heaps, ranking: Machine::trivial().ranking() };
        product.ranking =
            Ranking::new(states, product.heaps.len(), |state, heap| product.with(state, heap));
        Ok(product)
    }

    #[inline]
    fn product(&self, a: usize, b: usize) -> usize {
        let Self { shift, .. } = *self;
        let counts = |state: usize| state & ((1 << shift) - 1);
        self.monoid.product(a >> shift, b >> shift) << shift
            | usize::from(self.sums[counts(a) << shift | counts(b)])
    }

    #[inline]
    fn with(&self, state: usize, heap: usize) -> usize {
        self.product(self.heaps[heap] as usize, state)
    }

    /// The largest heap of which `position` has more than the least position with its state does.
    fn uncounted(&self, position: &[usize]) -> Option<usize> {
        let state = position.iter().fold(0, |state, &heap| self.with(state, heap));
        let mut least = self.ranking.steps(self.ranking.places[state] as usize);
        position.iter().copied().find(|&heap| least.next().is_none_or(|step| step.0 != heap))
    }

    /// Labels each state by the options of its least position, whose states come before it.
    fn labels(&self, rule: &dyn Rule, kind: Labels, budget: &Budget) -> Result<Vec<u8>> {
        let Ranking { states, places, used, .. } = &self.ranking;
        let mut options = vec![Vec::new(); self.heaps.len()];
        for &heap in used {
            options[heap] = Options::of(rule, heap)?
                .elements(&self.heaps, places.len(), |a, b| self.product(a, b));
        }
        let mut by_state = vec![1_u8; places.len()];
        for (place, &state) in states.iter().enumerate().skip(1) {
            if place % STATES_BETWEEN_CHECKS == 0 {
                budget.check()?;
            }
            // The labels of its options, and the state of the heaps that have been tried.
            let (mut seen, mut larger) = (0_u64, 0);
            let mut tried = None;
            for (heap, smaller) in self.ranking.steps(place) {
                let is_won = kind == Labels::Outcomes && seen & 1 == 1;
                if tried.replace(heap) != Some(heap) && !is_won {
                    let others = self.product(larger, states[smaller] as usize);
                    options[heap]
                        .iter()
                        .for_each(|&option| seen |= 1 << by_state[self.product(others, option)]);
                }
                larger = self.with(larger, heap);
            }
            if seen == u64::MAX {
                return Err(Error::overflow("a misère nim value in a quotient"));
            }
            by_state[state as usize] = kind.cap().min(seen.trailing_ones() as u8);
        }
        Ok(states.iter().map(|&state| by_state[state as usize]).collect())
    }

    fn reduced(&self, rule: &dyn Rule, kind: Labels, budget: &Budget) -> Result<Candidate> {
        let Ranking { states, places, used, .. } = &self.ranking;
        let letter = |&heap: &usize| Letter {
            heap,
            next: states.iter().map(|&state| places[self.with(state as usize, heap)]).collect(),
        };
        let machine = Machine {
            letters: used.iter().map(letter).collect(),
            labels: self.labels(rule, kind, budget)?,
        };
        let (machine, elements) = machine.reduced(budget)?;
        let heaps =
            self.heaps.iter().map(|&state| elements[places[state as usize] as usize] as Element);
        Ok(Candidate { heaps: heaps.collect(), monoid: Monoid::new(machine, budget)? })
    }
}

impl Candidate {
    /// A guess with one more heap, which has a move.
    pub fn extended(&self, rule: &dyn Rule, kind: Labels, budget: &Budget) -> Result<Self> {
        let heaps = [&self.heaps[..], &[0]].concat();
        let counter = Counter::new([vec![0; self.heaps.len()], vec![1]].concat(), 1);
        Product::new(&self.monoid, &heaps, &[counter], budget)?.reduced(rule, kind, budget)
    }

    /// A guess that is right up to and including `failure`, the least position that this one gets wrong.
    pub fn mended(
        &self,
        failure: &[usize],
        rule: &dyn Rule,
        kind: Labels,
        budget: &Budget,
    ) -> Result<Self> {
        let mut counters = Vec::new();
        loop {
            let product = Product::new(&self.monoid, &self.heaps, &counters, budget)?;
            let Some(heap) = product.uncounted(failure) else {
                return product.reduced(rule, kind, budget);
            };
            let count = failure.iter().filter(|&&other| other == heap).count();
            counters.push(Counter::new(self.weights(heap, failure), count));
        }
    }

    /// How many of a heap each heap counts as. Larger heaps that seem to contain it would fail next in
    /// the same way, so they count too. Those of the `failure` do not, which keeps its counts exact.
    fn weights(&self, heap: usize, failure: &[usize]) -> Vec<usize> {
        let position = |heap: usize| self.monoid.position(self.heaps[heap].into());
        let is_generator = position(heap) == [heap];
        let weight = |other: usize| match other {
            _ if other <= heap || failure.contains(&other) => usize::from(other == heap),
            _ if is_generator => position(other).iter().filter(|&&part| part == heap).count(),
            _ => usize::from(self.heaps[other] == self.heaps[heap]),
        };
        (0..self.heaps.len()).map(weight).collect()
    }
}
