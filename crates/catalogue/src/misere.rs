//! The misère quotient of a heap rule, and the genus of each heap.

use std::{ops::RangeInclusive, path::Path};

use grundy_core::{Error, Limits, Result};
use grundy_heap::{HeapSolver, Quotient, Resumed};
use grundy_misere::Genus;
use grundy_rules::Rule;
use serde::Serialize;

use crate::period::{Proof, Shortfall};

/// How far to go by default where no theorem applies, and so no length would give a proof.
const UNPROVABLE_LIMIT: u64 = 255;

/// A quotient, which holds for all heaps if it is proven, and otherwise up to the last one checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct QuotientAnswer {
    /// How many elements it has.
    pub order: usize,
    /// How many of them are losing.
    pub p_order: usize,
    /// Whether the heaps' elements are proven to repeat.
    #[serde(flatten)]
    pub proof: Proof,
    /// The names of its generators.
    pub generators: Vec<String>,
    /// Equations such as `b^3 = b`.
    pub relations: Vec<String>,
    /// The losing elements, as products of generators.
    pub losing: Vec<String>,
    /// The element of each heap that was checked.
    pub heaps: Vec<String>,
    /// The heaps at which it grew.
    pub growth: Vec<Grown>,
    /// Why there is no proof, if there is none.
    #[serde(skip)]
    pub shortfall: Option<Shortfall>,
}

/// The size of the quotient of heaps up to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grown {
    /// That heap.
    pub heap: u64,
    /// How many elements it has.
    pub order: usize,
    /// How many of them are losing.
    pub p_order: usize,
}

/// The search for one rule's quotient.
#[derive(Debug)]
pub struct QuotientSearch(Quotient<Rule>);

impl QuotientSearch {
    /// A search that knows nothing yet.
    pub fn new(rule: Rule, limits: &Limits) -> Self {
        Self(Quotient::new(rule).limits(limits))
    }

    /// As [`Quotient::checkpoint`].
    pub fn checkpoint(&mut self, path: &Path) -> Result<Resumed> {
        self.0.checkpoint(path)
    }

    /// Goes on to a proof or to the heap `limit`. If a limit of the work ends it, the answer is the last
    /// quotient that was verified.
    pub fn run(&mut self, limit: Option<u64>) -> Result<QuotientAnswer> {
        let Self(quotient) = self;
        let is_provable = quotient.can_prove_period();
        let usual =
            if is_provable { u64::MAX } else { UNPROVABLE_LIMIT.max(quotient.checked_to()) };
        let last = limit.unwrap_or(usual);
        quotient.cut_to(last)?;
        let shortfall = match quotient.extend_to(last) {
            Ok(()) if is_provable => Shortfall::TooFewHeaps,
            Ok(()) => Shortfall::NoTheorem,
            Err(
                error @ (Error::Memory { .. }
                | Error::Time { .. }
                | Error::Overflow { .. }
                | Error::Cancelled),
            ) => Shortfall::Stopped(error),
            Err(error) => return Err(error),
        };
        let names = |elements: &mut dyn Iterator<Item = usize>| {
            Vec::from_iter(elements.filter_map(|it| quotient.name(it)))
        };
        let losing =
            names(&mut (0..quotient.order()).filter(|&element| quotient.is_losing(element)));
        let growth = quotient.growth()?.into_iter();
        Ok(QuotientAnswer {
            order: quotient.order(),
            p_order: losing.len(),
            proof: Proof::new(quotient.period(), quotient.checked_to()),
            generators: names(&mut quotient.generators().into_iter()),
            relations: quotient.relations(),
            losing,
            heaps: names(
                &mut (0..=quotient.checked_to()).filter_map(|heap| quotient.element(&[heap])),
            ),
            growth: growth
                .map(|it| Grown { heap: it.heap, order: it.order, p_order: it.losing })
                .collect(),
            shortfall: quotient.period().is_none().then_some(shortfall),
        })
    }
}

/// The genus of a heap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GenusAnswer {
    /// Its value in normal play.
    pub nimber: u32,
    /// As [`Genus::misere`].
    pub misere: Vec<u32>,
    /// As people write it.
    #[serde(skip)]
    pub text: String,
}

/// The genus of each of some heaps, while they are found.
pub fn genera(
    rule: Rule,
    heaps: RangeInclusive<u64>,
    limits: &Limits,
) -> impl Iterator<Item = Result<GenusAnswer>> + use<> {
    let mut solver = HeapSolver::new(rule).limits(limits);
    let answer = |genus: Genus| GenusAnswer {
        nimber: genus.nimber(),
        misere: genus.misere().into(),
        text: genus.to_string(),
    };
    heaps.map(move |heap| solver.genus([heap]).map(answer))
}
