//! Any heap rule as a [`Game`].

use grundy_core::{Game, Impartial};

use crate::{HeapRule, Heaps};

/// A [`HeapRule`] as an impartial game on any number of heaps, for the generic solvers.
#[derive(Clone, Copy, Debug)]
pub struct HeapGame<R>(R);

impl<R: HeapRule> HeapGame<R> {
    /// The game of `rule`.
    pub fn new(rule: R) -> Self {
        Self(rule)
    }
}

/// A move in a position of [`Heaps`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapMove {
    /// The size of the heap that is moved in.
    pub size: u64,
    /// What is left of it.
    pub leaves: Heaps,
}

#[doc(hidden)]
impl HeapMove {
    pub fn all(rule: &impl HeapRule, heaps: &Heaps) -> impl Iterator<Item = Self> {
        let sizes = heaps.chunk_by(u64::eq).map(|equal| equal[0]);
        sizes.flat_map(|size| {
            rule.options(size).into_iter().map(move |leaves| Self { size, leaves })
        })
    }

    pub fn apply(&self, heaps: &Heaps) -> Heaps {
        heaps.replacing(self.size, &self.leaves)
    }

    pub fn owned_bytes(heaps: &Heaps) -> usize {
        heaps.owned_bytes()
    }

    /// The size of the heap, and what is left of it.
    pub fn name(&self) -> String {
        let leaves = if self.leaves.is_empty() { "0".into() } else { self.leaves.spaced() };
        format!("{} -> {leaves}", self.size)
    }
}

#[doc(hidden)]
impl Heaps {
    fn spaced(&self) -> String {
        Vec::from_iter(self.iter().map(u64::to_string)).join(" ")
    }

    pub fn picture(&self) -> String {
        if self.is_empty() {
            "no heaps are left".into()
        } else {
            format!("heaps: {}", self.spaced())
        }
    }
}

/// Implements [`Game`] and [`Impartial`] for a type from which a rule can be borrowed.
#[doc(hidden)]
#[macro_export]
macro_rules! play_on_heaps {
    ([$($generics:tt)*] $type:ty, |$game:ident| $rule:expr) => {
        impl<$($generics)*> Game for $type {
            type Position = $crate::Heaps;
            type Move = $crate::HeapMove;

            fn moves(&self, heaps: &Self::Position) -> impl IntoIterator<Item = Self::Move> {
                let $game = self;
                $crate::HeapMove::all($rule, heaps)
            }
            fn play(&self, heaps: &Self::Position, mv: &Self::Move) -> Self::Position {
                mv.apply(heaps)
            }
            fn position_bytes(&self, heaps: &Self::Position) -> Option<Vec<u8>> {
                Some(heaps.iter().flat_map(|size| size.to_le_bytes()).collect())
            }
            fn owned_bytes(&self, heaps: &Self::Position) -> usize {
                $crate::HeapMove::owned_bytes(heaps)
            }
        }

        impl<$($generics)*> Impartial for $type {
            fn split(&self, heaps: Self::Position) -> impl IntoIterator<Item = Self::Position> {
                (0..heaps.len()).map(move |index| [heaps[index]].into())
            }
        }
    };
}

play_on_heaps!([R: HeapRule] HeapGame<R>, |game| &game.0);
