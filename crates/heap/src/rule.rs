//! The trait for games played on heaps.

use std::sync::Arc;

use grundy_core::{Error, Result};

use crate::{
    Families, Heaps,
    engine::{Stamps, Values},
};

/// The rule of a game in which a move replaces one heap by any number of smaller ones.
///
/// ```
/// use grundy_heap::{HeapRule, Heaps, Table};
///
/// /// Lasker's Nim: take any number from a heap, or split it in two.
/// struct Lasker;
///
/// impl HeapRule for Lasker {
///     fn name(&self) -> String {
///         "lasker".into()
///     }
///     fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
///         let splits = (1..=heap / 2).map(move |part| Heaps::from([part, heap - part]));
///         (0..heap).map(|rest| Heaps::from([rest])).chain(splits)
///     }
/// }
///
/// assert!(Table::nimbers(Lasker, 8)?.iter().eq([0, 1, 2, 4, 3, 5, 6, 8, 7]));
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub trait HeapRule: Sync {
    /// A name that no other rule has, parameters included. A checkpoint records it.
    fn name(&self) -> String;

    /// What each move leaves of a heap. `heap` is at least 1, and every heap left must be smaller.
    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps>;

    /// The same moves in families, from which a table picks quick methods and proofs. The default
    /// is to declare none. [`check_heap_rule`](crate::check_heap_rule) compares them with `options`.
    fn families(&self) -> Option<Families> {
        None
    }

    /// The inner loop of a table, compiled for this rule. Only a wrapper has cause to replace it.
    #[doc(hidden)]
    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        stamps.add_all(heap, self.options(heap).into_iter(), values)
    }
}

/// The options of `heap`, with an error in place of any that does not shrink it.
pub(crate) fn checked_options(
    rule: &impl HeapRule,
    heap: u64,
) -> impl Iterator<Item = Result<Heaps>> {
    let options = (heap > 0).then(|| rule.options(heap)).into_iter().flatten();
    options.map(move |leaves| match leaves.check_smaller_than(heap) {
        Ok(()) => Ok(leaves),
        Err(error) => Err(failure_of(rule.families(), heap).unwrap_or(error)),
    })
}

/// The error in a heap's declared moves, which [`Families::options`] shows as a heap left whole.
#[cold]
fn failure_of(families: Option<Families>, heap: u64) -> Option<Error> {
    families?.try_options(heap).find_map(Result::err)
}

macro_rules! forward {
    ($($pointer:ty $(: $bound:ident)?),*) => {$(
        impl<R: HeapRule $(+ $bound)?> HeapRule for $pointer {
            fn name(&self) -> String {
                R::name(self)
            }
            fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
                R::options(self, heap)
            }
            fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
                R::stamp_options(self, heap, values, stamps)
            }
            fn families(&self) -> Option<Families> {
                R::families(self)
            }
        }
    )*};
}

forward!(&R, Box<R>, Arc<R>: Send);
