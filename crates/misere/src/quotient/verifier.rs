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

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use grundy_core::{Error, Result, engine::Budget};

use super::{
    bits::Bits,
    monoid::{Element, Monoid},
};

/// With so many pairs, adding a heap is shared among threads.
const SHARED_FROM: usize = 1 << 13;

/// A task takes this many of the products w.
const TASK: usize = 16;

/// A position: its heaps, from the largest down.
pub(super) type Position = Vec<usize>;

/// Both checks, for one label.
pub(super) struct Verifier {
    /// For each element, those whose product with it has the label.
    partners: Vec<Bits>,
    /// For each w with a higher label, the pairs that have been reached.
    paths: Vec<Vec<Pair>>,
    /// Whether each pair (x, z) has been reached: a row for each z, with a bit for each x.
    reached: Vec<AtomicU64>,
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
    pub fn new(monoid: &Monoid, label: u8) -> Self {
        let (order, labels) = (monoid.order(), monoid.labels());
        let partners = |element| {
            Bits::of(monoid.row(element), |&product| labels[usize::from(product)] == label)
        };
        let start = |w: usize| vec![Pair { x: 0, z: w as Element, heap: 0, before: 0 }];
        let verifier = Self {
            partners: (0..order).map(partners).collect(),
            paths: (0..order).filter(|&w| labels[w] > label).map(start).collect(),
            reached: (0..order * order.div_ceil(64)).map(|_| 0.into()).collect(),
        };
        verifier.paths.iter().for_each(|pairs| _ = reach(&verifier.reached, order, pairs[0]));
        verifier
    }

    /// What it takes before any heap is added.
    pub fn least_bytes(order: usize) -> usize {
        order * (order / 4 + 128)
    }

    pub fn bytes(&self) -> usize {
        let pairs: usize = self.paths.iter().map(Vec::capacity).sum();
        Self::least_bytes(self.partners.len()) + pairs * size_of::<Pair>()
    }

    pub fn is_shared(&self) -> bool {
        self.paths.iter().map(Vec::len).sum::<usize>() >= SHARED_FROM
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
        let row = &self.reached[element * answered.0.len()..];
        answered.0.iter().zip(row).any(|(answered, reached)| reached.load(Relaxed) & !answered != 0)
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
        let step = Step {
            monoid,
            heap: heap as u32,
            element,
            answered,
            cofactors,
            reached: &self.reached,
        };
        let task = if self.is_shared() { TASK } else { usize::MAX };
        let (failures, taken) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        budget.share_out(self.paths.chunks_mut(task), |paths| {
            for pairs in paths {
                let before = pairs.capacity();
                let failure = step.follow(pairs);
                let more = (pairs.capacity() - before) * size_of::<Pair>();
                if more > 0 && taken.fetch_add(more, Relaxed) + more > spare {
                    let reason = format!(
                        "the proof of a quotient of {} elements does not fit",
                        monoid.order()
                    );
                    return Err(Error::memory(budget.memory(), reason));
                } else if let Some(failure) = failure {
                    failures.lock().unwrap_or_else(PoisonError::into_inner).push(failure);
                }
            }
            budget.check()
        })?;
        Ok(failures.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().min())
    }

    /// Forgets what the second check has found with this heap, which was the last.
    pub fn retract(&mut self, heap: usize) {
        for pairs in &mut self.paths {
            while let Some(pair) = pairs.pop_if(|pair| pair.heap as usize == heap) {
                let (word, bit) = place(self.partners.len(), pair);
                *self.reached[word].get_mut() &= !bit;
            }
        }
    }
}

#[inline]
fn place(order: usize, Pair { x, z, .. }: Pair) -> (usize, u64) {
    (usize::from(z) * order.div_ceil(64) + usize::from(x) / 64, 1 << (x % 64))
}

/// Marks a pair, and returns whether it is new. Only one thread ever asks about it.
#[inline]
fn reach(reached: &[AtomicU64], order: usize, pair: Pair) -> bool {
    let (word, bit) = place(order, pair);
    reached[word].load(Relaxed) & bit == 0 && reached[word].fetch_or(bit, Relaxed) & bit == 0
}

/// What one heap does to pairs.
struct Step<'a> {
    monoid: &'a Monoid,
    heap: u32,
    element: usize,
    answered: &'a Bits,
    /// For each element, every z whose product with the heap's is that.
    cofactors: Vec<Vec<Element>>,
    reached: &'a [AtomicU64],
}

impl Step<'_> {
    /// Adds all that any number of such heaps reach from `pairs`, up to a position that fails.
    fn follow(&self, pairs: &mut Vec<Pair>) -> Option<Position> {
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
                } else if reach(self.reached, self.monoid.order(), pair) {
                    pairs.push(pair);
                }
            }
            before += 1;
        }
        None
    }
}
