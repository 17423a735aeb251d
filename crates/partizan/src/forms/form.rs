//! What is stored for one value.

use std::{iter::zip, sync::OnceLock};

use smallvec::SmallVec;

use super::{
    Nus,
    memory::{Owner, heap_bytes},
};
use crate::{Dyadic, Side};

/// A canonical form, so two are the same value exactly when they are equal. The default is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) u32);

impl Owner for Id {}

impl Id {
    pub const ZERO: Self = Self(0);
}

/// The options of one side while they are worked on. Most positions have few enough to need no heap.
pub(crate) type Options = SmallVec<[Id; 16]>;

/// How many options two lists begin with in common.
pub(super) fn shared_start(a: &[Id], b: &[Id]) -> usize {
    /// So many are compared without a branch, which lets the compiler use vector instructions.
    const CHUNK: usize = 32;
    let same = |(a, b): &(&[Id; CHUNK], &[Id; CHUNK])| {
        (0..CHUNK).fold(0, |differences, place| differences | (a[place].0 ^ b[place].0)) == 0
    };
    let whole = CHUNK * zip(a.as_chunks().0, b.as_chunks().0).take_while(same).count();
    whole + zip(&a[whole..], &b[whole..]).take_while(|(a, b)| a == b).count()
}

/// The options of both sides in one list.
pub(super) struct OptionList {
    left_count: usize,
    /// Left's and then Right's. Four fit in the room that a pointer and a length would take.
    all: SmallVec<[Id; 4]>,
}

impl OptionList {
    pub fn new([left, right]: &[Options; 2]) -> Self {
        let mut all = SmallVec::with_capacity(left.len() + right.len());
        all.extend_from_slice(left);
        all.extend_from_slice(right);
        Self { left_count: left.len(), all }
    }

    #[inline]
    pub fn of(&self, side: Side) -> &[Id] {
        if side == Side::Left { &self.all[..self.left_count] } else { &self.all[self.left_count..] }
    }

    /// What it takes outside its form.
    pub fn owned_bytes(&self) -> usize {
        if self.all.spilled() { heap_bytes(size_of_val(&self.all[..])) } else { 0 }
    }
}

/// A value: a [`Nus`] if it can be one, and otherwise its canonical options, sorted.
pub(crate) struct Form {
    /// The left stop and the right stop.
    pub stops: [Dyadic; 2],
    pub nus: Option<Nus>,
    /// A `Nus` gets these when they are first needed, and they need not be sorted.
    pub(super) list: OnceLock<OptionList>,
}

impl Form {
    pub(super) fn of_nus(nus: Nus) -> Self {
        Self { stops: [nus.number; 2], nus: Some(nus), list: OnceLock::new() }
    }

    pub(super) fn of_options(options: &[Options; 2], stops: [Dyadic; 2]) -> Self {
        debug_assert!(options.iter().all(|list| list.is_sorted_by(|a, b| a < b)));
        debug_assert!(stops[0] >= stops[1], "with crossed stops it would be a number");
        Self { stops, nus: None, list: OptionList::new(options).into() }
    }

    /// The options of one side, unless it is a `Nus` whose options have not been listed.
    #[inline]
    pub fn options(&self, side: Side) -> Option<&[Id]> {
        self.list.get().map(|list| list.of(side))
    }

    /// The options that define it, of both sides. A `Nus` needs none.
    pub fn stored_options(&self) -> &[Id] {
        self.list.get().filter(|_| self.nus.is_none()).map_or(&[], |list| &list.all)
    }

    /// Whether it has these sorted options, and is not a `Nus`.
    #[inline]
    pub(super) fn has_options(&self, options: &[Options; 2]) -> bool {
        self.nus.is_none()
            && Side::BOTH.iter().all(|&side| self.options(side) == Some(&options[side as usize]))
    }

    #[inline]
    pub fn as_number(&self) -> Option<Dyadic> {
        self.nus.filter(|nus| nus.is_number()).map(|nus| nus.number)
    }
}
