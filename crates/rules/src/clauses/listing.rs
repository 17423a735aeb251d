//! Lists the moves of a strand: in batches where its values come from a range, and else one by one.

use std::{iter, ops::RangeInclusive};

use grundy_core::Result;
use grundy_heap::{
    Heaps, Leaves,
    engine::{Stamps, Values},
    families::Lister,
};

use super::{
    batch::{Batch, LANES},
    counting::SPARE_STEPS,
    expr::{Var, Vars},
    fault::Fault,
    strand::{Source, Strand},
    syntax::{Item, Verb},
};

impl Lister for Strand {
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Result<Heaps>> + '_> {
        let error = move |fault| self.error(fault, heap);
        let values = match self.window(heap) {
            Ok(Some(window)) => Moves::new(self, heap as i64, window),
            Ok(None) => return Box::new(iter::empty()),
            Err(fault) => return Box::new(iter::once(Err(error(fault)))),
        };
        match self.verb {
            Verb::Take => Box::new(values.map(move |x| Ok([heap - x.map_err(error)?].into()))),
            Verb::Leave => Box::new(values.map(move |x| Ok([x.map_err(error)?].into()))),
            Verb::Split => {
                Box::new(values.map(move |x| x.map(|x| [x, heap - x].into()).map_err(error)))
            }
            Verb::TakeThenSplit => Box::new(values.flat_map(move |x| {
                let splits = x.into_iter().flat_map(move |x| Leaves::Two.of(heap - x));
                splits.map(Ok).chain(x.err().map(error).map(Err))
            })),
        }
    }

    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        let error = |fault| self.error(fault, heap);
        let Some(window) = self.window(heap).map_err(error)? else { return Ok(()) };
        let mut outcome = Ok(());
        let moves = Moves::new(self, heap as i64, window);
        let xs = moves.map_while(|x| x.inspect_err(|&fault| outcome = Err(fault)).ok());
        match self.verb {
            Verb::Take => stamps.add_all(heap, xs.map(|x| [heap - x].into()), values),
            Verb::Leave => stamps.add_all(heap, xs.map(|x| [x].into()), values),
            Verb::Split => stamps.add_all(heap, xs.map(|x| [x, heap - x].into()), values),
            Verb::TakeThenSplit => {
                stamps.add_all(heap, xs.flat_map(|x| Leaves::Two.of(heap - x)), values)
            }
        }?;
        outcome.map_err(error)
    }
}

/// Where the next values come from.
enum Supply<'a> {
    /// Batches of these values of x, or of k if there is a `for`.
    Batches(RangeInclusive<i64>),
    /// Candidates, which are tested one by one.
    Singles(Box<dyn Iterator<Item = Result<Vars, Fault>> + 'a>),
    Failed(Fault),
    Ended,
}

/// The values of x that are moves of one heap, up to and including the first fault.
struct Moves<'a> {
    strand: &'a Strand,
    window: RangeInclusive<i64>,
    supply: Supply<'a>,
    batch: Batch,
    /// How many values of the batch have been given out.
    given: usize,
    /// How many values there were in the batches before it.
    earlier: usize,
    /// The latest value of an open `for`, which the next must pass.
    latest: i64,
}

impl<'a> Moves<'a> {
    fn new(strand: &'a Strand, n: i64, window: RangeInclusive<i64>) -> Self {
        let supply = match counted(strand, n, &window) {
            Some(counts) => Supply::Batches(counts),
            None => singles(strand, n, &window),
        };
        let batch = Batch { n, xs: [0; LANES], ks: [0; LANES], len: 0 };
        Self { strand, window, supply, batch, given: 0, earlier: 0, latest: -1 }
    }

    /// Makes the batch of the first of `counts`. It is `None` if anything is amiss with it.
    fn fill(&mut self, counts: RangeInclusive<i64>) -> Option<()> {
        let (first, last) = counts.into_inner();
        let after = first.checked_add(LANES as i64)?;
        self.supply = if after <= last { Supply::Batches(after..=last) } else { Supply::Ended };
        let batch = &mut self.batch;
        batch.len = (last.min(after - 1) - first + 1) as usize;
        batch.ks = std::array::from_fn(|lane| first + lane as i64);
        let Source::For { value, counter, .. } = &self.strand.source else {
            batch.xs = batch.ks;
            return batch.test(&self.strand.tests);
        };
        if !counter.is_open() {
            batch.test(&self.strand.counter_tests)?;
        }
        let mut xs = [0; LANES];
        batch.evaluate(value, &mut xs[..batch.len])?;
        batch.xs = xs;
        if counter.is_open() {
            let is_rising = self.latest < xs[0] && xs.is_sorted_by(|a, b| a < b);
            is_rising.then_some(())?;
            self.latest = xs[LANES - 1];
            if self.latest > *self.window.end() {
                self.supply = Supply::Ended;
            }
        }
        batch.retain(|_, x| self.window.contains(&x));
        if counter.is_open() {
            batch.test(&self.strand.counter_tests)?;
        }
        batch.test(&self.strand.tests)
    }

    /// Starts again one by one, past the values that the batches have given.
    fn fall_back(&mut self) {
        self.batch.len = 0;
        self.supply = singles(self.strand, self.batch.n, &self.window);
        for _ in 0..self.earlier {
            self.refill();
        }
    }

    /// The next value, when the batch has none left.
    fn refill(&mut self) -> Option<Result<u64, Fault>> {
        loop {
            match &mut self.supply {
                Supply::Batches(counts) => {
                    let counts = counts.clone();
                    self.earlier += self.given;
                    self.given = 0;
                    match self.fill(counts) {
                        None => self.fall_back(),
                        Some(()) if self.batch.len > 0 => return self.next(),
                        Some(()) => {}
                    }
                }
                Supply::Singles(candidates) => {
                    let passing = |vars: Vars| Ok(self.strand.passes(&vars)?.then_some(vars));
                    match candidates.find_map(|it| it.and_then(passing).transpose())? {
                        Ok(vars) => return Some(Ok(vars[Var::X as usize] as u64)),
                        Err(fault) => self.supply = Supply::Failed(fault),
                    }
                }
                &mut Supply::Failed(fault) => {
                    self.supply = Supply::Ended;
                    return Some(Err(fault));
                }
                Supply::Ended => return None,
            }
        }
    }
}

impl Iterator for Moves<'_> {
    type Item = Result<u64, Fault>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.given == self.batch.len {
            return self.refill();
        }
        self.given += 1;
        Some(Ok(self.batch.xs[self.given - 1] as u64))
    }
}

/// The range that batches can go through, if the strand has one that is not empty or too long.
fn counted(strand: &Strand, n: i64, window: &RangeInclusive<i64>) -> Option<RangeInclusive<i64>> {
    let (first, last) = match &strand.source {
        Source::All => return Some(window.clone()),
        Source::For { counter: Item::Range(first, last), .. } => (first, last),
        _ => return None,
    };
    let first = first.value(&[n, 0, 0]).ok()?;
    let Some(last) = last else { return Some(first..=i64::MAX) };
    let last = last.value(&[n, 0, 0]).ok()?;
    (0..n.saturating_add(SPARE_STEPS)).contains(&last.checked_sub(first)?).then_some(first..=last)
}

fn singles<'a>(strand: &'a Strand, n: i64, window: &RangeInclusive<i64>) -> Supply<'a> {
    strand.candidates(n, window.clone()).map_or_else(Supply::Failed, Supply::Singles)
}
