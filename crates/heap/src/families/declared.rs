//! The declaration itself.

use std::{
    fmt, iter,
    ops::{Bound, Range, RangeBounds},
    sync::Arc,
};

use grundy_core::Result;

use super::{
    amounts::{Amounts, Set},
    leaves::Leaves,
};
use crate::{
    engine::{Stamps, Values},
    heaps::Heaps,
};

/// A function of the heap, which may fail.
type OfHeap<T> = Arc<dyn Fn(u64) -> Result<T> + Send + Sync>;

/// The moves of a heap rule, as a union of families. They may overlap.
///
/// Whatever would not leave only smaller heaps is no move, so a family need not leave it out.
///
/// ```
/// use grundy_heap::{Families, Leaves};
///
/// let lasker = Families::new().take(1..).take_leaving([0], Leaves::Two);
/// let at_most_half = Families::new().leave(|heap| heap - heap / 2..heap);
/// assert_eq!((lasker.options(4).count(), at_most_half.options(4).count()), (6, 2));
/// ```
#[derive(Clone, Default)]
pub struct Families(#[doc(hidden)] pub Vec<Family>);

/// One family of moves.
#[derive(Clone)]
pub enum Family {
    /// Take an amount from a set.
    Takes(Takes),
    /// Leave one heap of any size in a range, which lies below the heap. 0 stands for nothing.
    Range(OfHeap<Range<u64>>),
    /// Moves that can only be listed.
    Listed(Arc<dyn Lister>),
}

/// The moves that take one of some amounts, and leave the rest in one way.
#[derive(Clone)]
pub struct Takes {
    /// The amounts. With [`Leaves::Nothing`] or [`Leaves::One`], 0 is no move even if it is here.
    pub amounts: Set,
    /// What becomes of the rest.
    pub leaves: Leaves,
    /// Whether a heap has these moves. With `None`, every heap has.
    pub when: Option<OfHeap<bool>>,
}

/// Lists some of the moves of each heap from 1 on.
pub trait Lister: Send + Sync {
    /// The moves, or an error in place of the rest of them. Each leaves only smaller heaps.
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Result<Heaps>> + '_>;

    /// Adds the values of those moves to `stamps`. The default makes a `dyn` call for each.
    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.options(heap).try_for_each(|leaves| stamps.add(heap, leaves?, values))
    }
}

struct ListedBy<F>(F);

impl<I, F> Lister for ListedBy<F>
where
    I: IntoIterator<Item = Heaps> + 'static,
    F: Fn(u64) -> I + Send + Sync,
{
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Result<Heaps>> + '_> {
        Box::new(moves_among(self.0(heap), heap).map(Ok))
    }

    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        stamps.add_all(heap, moves_among(self.0(heap), heap), values)
    }
}

/// Those of `options` that leave only heaps smaller than `heap`.
fn moves_among(options: impl IntoIterator<Item = Heaps>, heap: u64) -> impl Iterator<Item = Heaps> {
    options.into_iter().filter(move |leaves| leaves.largest() < heap)
}

impl Families {
    /// No moves yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the moves that take one of these amounts, and leave the rest as it is.
    #[must_use]
    pub fn take(self, amounts: impl Into<Amounts>) -> Self {
        let amounts = amounts.into();
        self.take_leaving(amounts.clone(), Leaves::Nothing).take_leaving(amounts, Leaves::One)
    }

    /// Adds the moves that take one of these amounts, and leave the rest as `leaves` says, in every
    /// way. To split a heap without taking any, take 0.
    #[must_use]
    pub fn take_leaving(self, amounts: impl Into<Amounts>, leaves: Leaves) -> Self {
        self.with(Family::Takes(Takes { amounts: amounts.into().0, leaves, when: None }))
    }

    /// Adds the moves that leave one heap of any size in a range that depends on the heap. To leave
    /// 0 is to take it whole.
    ///
    /// No period is proven with such a family, so give fixed amounts to [`take`](Self::take).
    #[must_use]
    pub fn leave<R: RangeBounds<u64>>(
        self,
        range: impl Fn(u64) -> R + Send + Sync + 'static,
    ) -> Self {
        self.try_leave(move |heap| {
            let range = range(heap);
            let start = match range.start_bound() {
                Bound::Included(&first) => first,
                Bound::Excluded(&before) => before.saturating_add(1),
                Bound::Unbounded => 0,
            };
            let end = match range.end_bound() {
                Bound::Included(&last) => last.saturating_add(1),
                Bound::Excluded(&end) => end,
                Bound::Unbounded => heap,
            };
            Ok(start..end)
        })
    }

    /// Adds the moves that `options` lists, as `HeapRule::options` does.
    #[must_use]
    pub fn list<I>(self, options: impl Fn(u64) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item = Heaps> + 'static,
    {
        self.with(Family::Listed(Arc::new(ListedBy(options))))
    }

    /// Every move of a heap, family by family. It can serve as a rule's
    /// [`options`](crate::HeapRule::options).
    pub fn options(&self, heap: u64) -> impl Iterator<Item = Heaps> + '_ {
        // A heap left as it was is no move, so a table stops at it, and asks `try_options` why.
        self.try_options(heap).map(move |leaves| leaves.unwrap_or_else(|_| Heaps::from([heap])))
    }
}

/// For the crates of this workspace, whose rules may fail.
#[doc(hidden)]
impl Families {
    #[must_use]
    pub fn with(mut self, family: Family) -> Self {
        self.0.push(family);
        self
    }

    #[must_use]
    pub fn try_leave(
        self,
        range: impl Fn(u64) -> Result<Range<u64>> + Send + Sync + 'static,
    ) -> Self {
        let below_heap = move |heap| range(heap).map(|range| range.start..range.end.min(heap));
        self.with(Family::Range(Arc::new(below_heap)))
    }

    /// Whether every family can only be listed.
    pub fn are_listed(&self) -> bool {
        self.0.iter().all(|family| matches!(family, Family::Listed(_)))
    }

    /// Adds the value of every move of a heap, which is not 0, to `stamps`.
    pub fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.0.iter().try_for_each(|family| match family {
            Family::Listed(lister) => lister.stamp_options(heap, values, stamps),
            _ => family.options(heap)?.try_for_each(|leaves| stamps.add(heap, leaves?, values)),
        })
    }

    /// Every move of a heap, straight from the definitions, or an error in place of some.
    pub fn try_options(&self, heap: u64) -> impl Iterator<Item = Result<Heaps>> + '_ {
        self.0.iter().filter(move |_| heap > 0).flat_map(move |family| {
            family.options(heap).unwrap_or_else(|error| Box::new(iter::once(Err(error))))
        })
    }
}

impl Family {
    fn options(&self, heap: u64) -> Result<Box<dyn Iterator<Item = Result<Heaps>> + '_>> {
        Ok(match self {
            Self::Takes(takes) if takes.apply_to(heap)? => Box::new(takes.options(heap)),
            Self::Takes(_) => Box::new(iter::empty()),
            Self::Range(range) => Box::new(range(heap)?.rev().map(|rest| Ok(Heaps::from([rest])))),
            Self::Listed(lister) => lister.options(heap),
        })
    }
}

impl Takes {
    /// Whether a heap has these moves.
    pub fn apply_to(&self, heap: u64) -> Result<bool> {
        self.when.as_ref().map_or(Ok(true), |when| when(heap))
    }

    /// The least amount that is a move.
    pub fn least(&self) -> u64 {
        u64::from(self.leaves.count() < 2)
    }

    fn options(&self, heap: u64) -> impl Iterator<Item = Result<Heaps>> + '_ {
        let least = if self.leaves == Leaves::Nothing { heap } else { self.least() };
        self.amounts.try_runs(heap).flat_map(move |run| {
            let amounts = run.iter().map(|&(low, high)| low.max(least)..=high).next();
            let options =
                amounts.into_iter().flatten().flat_map(move |amount| self.leaves.of(heap - amount));
            options.map(Ok).chain(run.err().map(Err))
        })
    }
}

impl fmt::Debug for Families {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for family in &self.0 {
            match family {
                Family::Takes(takes) => list.entry(&(&takes.amounts, takes.leaves)),
                Family::Range(_) => list.entry(&"a range"),
                Family::Listed(_) => list.entry(&"a list"),
            };
        }
        list.finish()
    }
}
