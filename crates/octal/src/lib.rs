//! Octal games and Grundy's game.
//!
//! Programs depend on `grundy`, which re-exports this crate.

mod code;

pub use code::Octal;
use grundy_core::{Game, Impartial};
use grundy_heap::{Families, HeapRule, Heaps, Leaves, play_on_heaps};

/// Grundy's game: split a heap into two unequal heaps. No theorem can prove a period for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GrundysGame;

impl HeapRule for GrundysGame {
    fn name(&self) -> String {
        "grundy".into()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        (1..heap.div_ceil(2)).map(move |part| [part, heap - part].into())
    }

    fn families(&self) -> Option<Families> {
        Some(Families::new().take_leaving([0], Leaves::TwoUnequal))
    }
}

play_on_heaps!([] GrundysGame, |game| game);
play_on_heaps!([] Octal, |game| game);
