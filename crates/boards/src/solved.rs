//! Games that a theorem solves.

use grundy_core::Impartial;

/// An impartial game for which a theorem gives the winning moves, so that a position needs no search.
///
/// The command takes outcomes and moves from the theorem, at any size. Small positions still get a
/// nimber and the quickest win from the generic solvers, and misère play is always searched.
pub trait Solved: Impartial {
    /// A winning move, unless the position is lost. It ends the game if any move does.
    fn winning_move(&self, position: &Self::Position) -> Option<Self::Move>;

    /// About how many moves a search of everything after this position would list, or `u64::MAX`.
    fn search_size(&self, position: &Self::Position) -> u64;

    /// The nimber, where the theorem gives that too.
    fn nimber(&self, position: &Self::Position) -> Option<u64> {
        let _ = position;
        None
    }
}
