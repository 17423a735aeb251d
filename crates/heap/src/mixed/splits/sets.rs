//! The values of the splits of each total, worked out once and shared among the amounts.
//!
//! Amounts at equal steps for ever leave a heap every total of some class up to a largest. For them,
//! a total's set also takes in the set of one step before, so that a heap reads one set and not many.

use grundy_core::Result;

use super::{layer::Layer, pairs::Pairs, triples::Triples};
use crate::{
    Leaves,
    families::Set,
    mixed::{
        listing::Listing,
        marks::Marks,
        part::{Guard, Job, Method, Part, Step},
    },
};

#[derive(Default)]
pub(in crate::mixed) struct SplitSets {
    pairs: Pairs,
    triples: Triples,
    /// Each comes after those that it is made from.
    layers: Vec<(Recipe, Layer)>,
    readers: Vec<Reader>,
    /// The first total that has no rows yet, once there are any.
    next: Option<usize>,
}

/// What a layer holds for a total: some values, and all of its row `step` before unless that is 0.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    values: Source,
    step: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Pairs {
        unequal: bool,
    },
    /// The values of two or more unequal splits.
    Twice,
    /// Made from the layers in these places. There is a `twice` if the parts must differ.
    Triples {
        pairs: usize,
        twice: Option<usize>,
    },
}

/// A family, or a piece of one.
struct Reader {
    guard: Guard,
    amounts: Listing,
    layer: usize,
}

impl SplitSets {
    /// Adds the moves that take one of `amounts`, none above `most`, then any number of `step`s, and
    /// split the rest.
    pub fn add(&mut self, amounts: Set, most: u64, step: usize, leaves: Leaves, guard: Guard) {
        let unequal = leaves.are_unequal();
        let mut values = Source::Pairs { unequal };
        if leaves.count() == 3 {
            self.pairs.counted |= unequal;
            let pairs = self.layer(Recipe { values, step: 0 }, 0, true);
            let twice =
                unequal.then(|| self.layer(Recipe { values: Source::Twice, step: 0 }, 0, true));
            values = Source::Triples { pairs, twice };
        }
        let depth = usize::try_from(most).unwrap_or(usize::MAX);
        let layer = self.layer(Recipe { values, step }, depth, false);
        self.readers.push(Reader { guard, amounts: Listing::new(amounts, 0), layer });
    }

    /// The place of the layer with this recipe, which is added if there is none.
    fn layer(&mut self, recipe: Recipe, depth: usize, under_triples: bool) -> usize {
        let place =
            self.layers.iter().position(|(other, _)| *other == recipe).unwrap_or_else(|| {
                self.layers.push((recipe, Layer::default()));
                self.layers.len() - 1
            });
        self.layers[place].1.serve(depth.max(recipe.step), under_triples);
        place
    }

    /// The first total to work out, for a table that starts at `heap`.
    fn first_total(&self, heap: usize) -> usize {
        let needs = |(recipe, layer): &(Recipe, Layer)| match recipe {
            Recipe { step: 1.., .. } | Recipe { values: Source::Triples { .. }, .. } => 0,
            _ => layer.oldest(heap),
        };
        self.layers.iter().map(needs).min().unwrap_or(heap)
    }

    /// Gives every layer its row for `total`, or after an error none.
    fn add_rows(&mut self, total: usize, job: &Job) -> Result<()> {
        let pairs = self.pairs.of(total, job)?;
        for place in 0..self.layers.len() {
            let (Recipe { values, step }, ref layer) = self.layers[place];
            let mut row = vec![0; job.step.words()];
            if (1..=total).contains(&step) {
                job.settings.note(Method::Unions);
                unite(&mut row, layer.row(total - step));
            }
            match values {
                Source::Pairs { unequal } => {
                    unite(&mut row, &pairs.once);
                    // Two equal parts are worth 0.
                    row[0] |= u64::from(!unequal && total > 0 && total.is_multiple_of(2));
                }
                Source::Twice => unite(&mut row, &pairs.twice),
                Source::Triples { pairs, twice } => {
                    let twice = twice.map(|place| &self.layers[place].1);
                    self.triples.add(&mut row, total, &self.layers[pairs].1, twice, job);
                }
            }
            self.layers[place].1.push(total, row);
        }
        Ok(())
    }
}

fn unite(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

impl Part for SplitSets {
    fn enter(&mut self, job: &Job, _: &mut Marks) -> Result<()> {
        for reader in self.readers.iter_mut().filter(|reader| job.allows(reader.guard)) {
            reader.amounts.enter(job)?;
        }
        for total in self.next.unwrap_or_else(|| self.first_total(job.heap))..=job.heap {
            self.add_rows(total, job)?;
            self.next = Some(total + 1);
            if total < job.heap {
                job.budget.check()?;
            }
        }
        Ok(())
    }

    fn word(&self, job: &Job, index: usize, wanted: u64) -> u64 {
        let mut found = 0;
        for reader in self.readers.iter().filter(|reader| job.allows(reader.guard)) {
            let layer = &self.layers[reader.layer].1;
            for amount in reader.amounts.amounts() {
                found |= layer.word(job.heap - amount, index);
                if wanted & !found == 0 {
                    return found;
                }
            }
        }
        found
    }

    fn bytes(&self, step: Step) -> usize {
        let layers = self.layers.iter().map(|(_, layer)| layer.bytes(step));
        let listings = self.readers.iter().map(|reader| reader.amounts.bytes(step));
        layers
            .chain(listings)
            .fold(Pairs::bytes(step) + Triples::bytes(step), usize::saturating_add)
    }
}
