//! The values of the splits of each total, worked out once and shared among the amounts.
//!
//! Amounts at equal steps for ever leave a heap every total of some class up to a largest. For them,
//! a total's set also takes in the set of one step before, so that a heap reads one set and not many.
//! One heap against such unions gives the union for three parts, unless those must differ.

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

/// About what it costs to try one part against one word.
const CYCLES_A_PROBE: usize = 8;

#[derive(Default)]
pub(in crate::mixed) struct SplitSets {
    pairs: Pairs,
    /// Each comes after those that it is made from.
    layers: Vec<(Recipe, Layer)>,
    /// Those that read a set as it is come first, since they are cheaper.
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
    Triples(Thirds),
}

/// The places of the layers that make up some [`Triples`].
#[derive(Clone, Copy, PartialEq)]
struct Thirds {
    pairs: usize,
    twice: Option<usize>,
}

/// A family, or a piece of one.
struct Reader {
    guard: Guard,
    amounts: Listing,
    reads: Reads,
}

#[derive(Clone, Copy)]
enum Reads {
    Layer(usize),
    Triples(Thirds),
}

impl SplitSets {
    /// Adds the moves that take one of `amounts`, none above `most`, and split the rest. If they are
    /// `few`, splits in three are tried only for the values that a heap lacks.
    pub fn add(&mut self, amounts: Set, most: usize, few: bool, leaves: Leaves, guard: Guard) {
        let reads = match leaves.count() {
            3 if few => Reads::Triples(self.thirds(leaves, 0, most)),
            _ => Reads::Layer(self.layer_of(leaves, 0, most)),
        };
        self.add_reader(amounts, reads, guard);
    }

    /// Adds the moves that take `first` and any number of `step`s, and split the rest.
    pub fn add_progression(&mut self, first: u64, step: usize, leaves: Leaves, guard: Guard) {
        let depth = usize::try_from(first).unwrap_or(usize::MAX);
        let reads = match leaves {
            Leaves::Three => Reads::Triples(self.thirds(leaves, step, depth)),
            _ => Reads::Layer(self.layer_of(leaves, step, depth)),
        };
        self.add_reader(Set::Runs([(first, first)].into()), reads, guard);
    }

    fn add_reader(&mut self, amounts: Set, reads: Reads, guard: Guard) {
        let place = if let Reads::Layer(_) = reads { 0 } else { self.readers.len() };
        self.readers.insert(place, Reader { guard, amounts: Listing::new(amounts, 0), reads });
    }

    fn layer_of(&mut self, leaves: Leaves, step: usize, depth: usize) -> usize {
        let values = match leaves.count() {
            2 => Source::Pairs { unequal: leaves.are_unequal() },
            _ => Source::Triples(self.thirds(leaves, 0, 0)),
        };
        self.layer(Recipe { values, step }, depth, false)
    }

    fn thirds(&mut self, leaves: Leaves, step: usize, depth: usize) -> Thirds {
        let unequal = leaves.are_unequal();
        self.pairs.counted |= unequal;
        let mut layer = |values| self.layer(Recipe { values, step }, depth, true);
        Thirds {
            pairs: layer(Source::Pairs { unequal }),
            twice: unequal.then(|| layer(Source::Twice)),
        }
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
            Recipe { step: 1.., .. } | Recipe { values: Source::Triples(_), .. } => 0,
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
                Source::Triples(thirds) => {
                    add_triples(&mut row, &thirds.of(&self.layers), total, job)
                }
            }
            self.layers[place].1.push(total, row);
        }
        Ok(())
    }
}

impl Thirds {
    fn of(self, layers: &[(Recipe, Layer)]) -> Triples<'_> {
        Triples { pairs: &layers[self.pairs].1, twice: self.twice.map(|place| &layers[place].1) }
    }
}

fn unite(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

fn add_triples(row: &mut [u64], triples: &Triples, total: usize, job: &Job) {
    job.settings.note(Method::TripleSets);
    let cycles = row.len() * (total / 3) * CYCLES_A_PROBE;
    let fill = |(index, word): (usize, &mut u64)| {
        *word |= triples.word(job, total, index, !*word);
        Ok(())
    };
    // Should the threads fail to start, this thread can still do it all.
    if !job.shares(cycles) || job.budget.share_out(row.iter_mut().enumerate(), fill).is_err() {
        row.iter_mut().enumerate().for_each(|word| _ = fill(word));
    }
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
            for total in reader.amounts.amounts().iter().map(|amount| job.heap - amount) {
                found |= match reader.reads {
                    Reads::Layer(place) => self.layers[place].1.word(total, index),
                    Reads::Triples(thirds) => {
                        thirds.of(&self.layers).word(job, total, index, wanted & !found)
                    }
                };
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
        layers.chain(listings).fold(Pairs::bytes(step), usize::saturating_add)
    }
}
