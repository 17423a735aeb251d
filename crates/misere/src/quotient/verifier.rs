//! The proof that a monoid gives every position its true label.
//!
//! The empty position has the label 1. By induction all labels are true if, for each label k below the
//! cap, two checks pass. With outcomes the only k is 0.
//!
//! 1. No move leads from the label k to the label k.
//! 2. Every position that has a move and a label above k has a move to the label k.
//!
//! A heap *answers* an element c if, beside a position of that element, it has a move to the label k.
//! The first check fails just if a heap g answers some c for which cg has the label k.
//!
//! **The second check** fails just if there is a position in which no heap answers the product of the
//! others. Go through such a position from its smallest heap up, with x for the product of the heaps
//! that are passed and z for that of the rest. It begins at (1, w), where w has a label above k. A heap
//! g takes (x, gz) to (xg, z), and does not answer xz. It ends at (w, 1). Conversely any such path of
//! pairs is a position that fails. So it is enough to find all pairs that can be reached, of which
//! there are at most the square of the order, however many positions there are. The product xz never
//! changes on a path, so each w is searched by itself, on any thread.
//!
//! Pairs are found in the order of their least positions, so the first failure is the least one.

use std::sync::{Mutex, PoisonError};

use grundy_core::{Error, Result, engine::Budget};

use super::{
    bits::Bits,
    monoid::{Element, Monoid},
};

/// With so many pairs, adding a heap is shared among threads.
const SHARED_FROM: usize = 1 << 13;

/// Each share has a table of its own, so more of them take more memory.
const MOST_SHARES: usize = 8;

const PATHS_BETWEEN_CHECKS: usize = 64;

/// A position: its heaps, from the largest down.
pub(super) type Position = Vec<usize>;

/// Both checks, for one label.
pub(super) struct Verifier {
    /// For each element, those whose product with it has the label.
    partners: Vec<Bits>,
    shares: Vec<Share>,
}

/// The products w that one thread searches.
struct Share {
    /// For each of them, the pairs that have been reached.
    paths: Vec<Vec<Pair>>,
    /// The same pairs (x, z) as a table: for each z, the set of its x.
    reached: Vec<Bits>,
}

#[derive(Clone, Copy)]
struct Pair {
    x: Element,
    z: Element,
    /// The heap that led here, and the place of the pair before that.
    heap: u32,
    before: u32,
}

impl Verifier {
    pub fn new(monoid: &Monoid, label: u8, threads: usize) -> Self {
        let (order, labels) = (monoid.order(), monoid.labels());
        let has_label = Vec::from_iter(labels.iter().map(|&other| other == label));
        let partners =
            |element| Bits::of(monoid.row(element), |&product| has_label[usize::from(product)]);
        let count = threads.min(MOST_SHARES);
        let share = |first: usize| {
            let mut share = Share { paths: Vec::new(), reached: vec![Bits::none(order); order] };
            for w in (0..order).filter(|&w| labels[w] > label).skip(first).step_by(count) {
                share.paths.push(vec![Pair { x: 0, z: w as Element, heap: 0, before: 0 }]);
                share.reached[w].toggle(0);
            }
            share
        };
        Self {
            partners: (0..order).map(partners).collect(),
            shares: (0..count).map(share).collect(),
        }
    }

    /// What it takes before any heap is added.
    pub fn least_bytes(order: usize, threads: usize) -> usize {
        order * (order / 8 + 64) * (1 + threads.min(MOST_SHARES))
    }

    fn paths(&self) -> impl Iterator<Item = &Vec<Pair>> {
        self.shares.iter().flat_map(|share| &share.paths)
    }

    pub fn bytes(&self) -> usize {
        let pairs: usize = self.paths().map(Vec::capacity).sum();
        Self::least_bytes(self.partners.len(), self.shares.len()) + pairs * size_of::<Pair>()
    }

    pub fn is_shared(&self) -> bool {
        self.shares.len() > 1 && self.paths().map(Vec::len).sum::<usize>() >= SHARED_FROM
    }

    /// The elements that a heap answers, given those of its options.
    pub fn answered(&self, options: &[usize]) -> Bits {
        let mut answered = Bits::none(self.partners.len());
        options.iter().for_each(|&option| answered.add_all(&self.partners[option]));
        answered
    }

    /// The first check, for a heap of this element. Returns the least element beside which it fails.
    #[inline]
    pub fn first_check(&self, element: usize, answered: &Bits) -> Option<usize> {
        self.partners[element].first_shared(answered)
    }

    /// Whether the second check is sure to fail for such a heap, in a position with just one of them.
    /// That is so if a pair (x, element) is reached, which the heap would end, and it does not answer x.
    pub fn fails_at_once(&self, element: usize, answered: &Bits) -> bool {
        self.shares.iter().any(|share| !share.reached[element].is_within(answered))
    }

    /// The second check, for the positions whose largest heap is this one, after that of each smaller
    /// heap. Returns the least that fails. Its pairs may take `spare` more bytes.
    pub fn second_check(
        &mut self,
        monoid: &Monoid,
        (heap, element, answered): (usize, usize, &Bits),
        spare: usize,
        budget: &Budget,
    ) -> Result<Option<Position>> {
        let mut cofactors = vec![Vec::new(); monoid.order()];
        for (z, &product) in (0..).zip(monoid.row(element)) {
            cofactors[usize::from(product)].push(z);
        }
        let step = Step { monoid, heap: heap as u32, element, answered, cofactors };
        let failures = Mutex::new(Vec::new());
        let spare = spare / self.shares.len();
        let search = |share: &mut Share| {
            let found = step.search(share, spare, budget)?;
            failures.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
            Ok(())
        };
        match self.is_shared() {
            true => budget.share_out(self.shares.iter_mut(), search)?,
            false => self.shares.iter_mut().try_for_each(search)?,
        }
        Ok(failures.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().min())
    }

    /// Forgets what the second check has found with this heap, which was the last.
    pub fn retract(&mut self, heap: usize) {
        for Share { paths, reached } in &mut self.shares {
            for pairs in paths {
                while let Some(Pair { x, z, .. }) = pairs.pop_if(|pair| pair.heap as usize == heap)
                {
                    reached[usize::from(z)].toggle(x.into());
                }
            }
        }
    }
}

pub(super) fn too_large(monoid: &Monoid, budget: &Budget) -> Error {
    let reason = format!("the proof of a quotient of {} elements does not fit", monoid.order());
    Error::memory(budget.memory(), reason)
}

/// What one heap does to pairs.
struct Step<'a> {
    monoid: &'a Monoid,
    heap: u32,
    element: usize,
    answered: &'a Bits,
    /// For each element, every z whose product with the heap's is that.
    cofactors: Vec<Vec<Element>>,
}

impl Step<'_> {
    /// Follows all the paths of a share, in up to `spare` more bytes. Returns a failure of each that has one.
    fn search(
        &self,
        share: &mut Share,
        mut spare: usize,
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        let mut failures = Vec::new();
        for (number, pairs) in share.paths.iter_mut().enumerate() {
            if number % PATHS_BETWEEN_CHECKS == 0 {
                budget.check()?;
            }
            let before = pairs.capacity();
            failures.extend(self.follow(pairs, &mut share.reached));
            let more = (pairs.capacity() - before) * size_of::<Pair>();
            spare = spare.checked_sub(more).ok_or_else(|| too_large(self.monoid, budget))?;
        }
        Ok(failures)
    }

    /// Adds all that any number of such heaps reach from `pairs`, up to a position that fails.
    fn follow(&self, pairs: &mut Vec<Pair>, reached: &mut [Bits]) -> Option<Position> {
        let with_heap = self.monoid.row(self.element);
        let mut before = 0;
        while let Some(&Pair { x, z: rest, .. }) = pairs.get(before) {
            let others = self.monoid.row(x.into());
            for &z in &self.cofactors[usize::from(rest)] {
                if self.answered.contains(others[usize::from(z)].into()) {
                    continue;
                }
                let pair = Pair {
                    x: with_heap[usize::from(x)],
                    z,
                    heap: self.heap,
                    before: before as u32,
                };
                if z == 0 {
                    let path =
                        std::iter::successors(Some(pair), |it| Some(pairs[it.before as usize]));
                    return Some(
                        path.map(|it| it.heap as usize).take_while(|&heap| heap > 0).collect(),
                    );
                } else if !reached[usize::from(z)].contains(pair.x.into()) {
                    reached[usize::from(z)].toggle(pair.x.into());
                    pairs.push(pair);
                }
            }
            before += 1;
        }
        None
    }
}
