//! Normal or misère play, chosen at run time.

use std::ops::RangeInclusive;

use grundy_core::{Game, Misere, Score};

/// A game as it stands, or as [`Misere`] makes it.
///
/// A solver is compiled once for each type of game, so one type for both halves the build.
pub struct Aim<'a, G> {
    pub game: &'a G,
    pub misere: bool,
}

impl<G> Clone for Aim<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Aim<'_, G> {}

impl<G> Aim<'_, G> {
    /// Wrapping leaves `Score::MIN` as it is, for the solver to report as an overflow.
    #[inline(always)]
    fn signed(&self, score: Score) -> Score {
        if self.misere { score.wrapping_neg() } else { score }
    }
}

impl<G: Game> Game for Aim<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    #[inline(always)]
    fn moves(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(position)
    }
    #[inline(always)]
    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.game.play(position, mv)
    }
    #[inline(always)]
    fn payoff(&self, position: &G::Position) -> Score {
        self.signed(self.game.payoff(position))
    }
    #[inline(always)]
    fn reward(&self, position: &G::Position, mv: &G::Move) -> Score {
        self.signed(self.game.reward(position, mv))
    }
    #[inline(always)]
    fn moves_again(&self, position: &G::Position, mv: &G::Move) -> bool {
        self.game.moves_again(position, mv)
    }
    #[inline(always)]
    fn position_count(&self) -> Option<usize> {
        self.game.position_count()
    }
    #[inline(always)]
    fn position_number(&self, position: &G::Position) -> Option<usize> {
        self.game.position_number(position)
    }
    fn position_bytes(&self, position: &G::Position) -> Option<Vec<u8>> {
        if self.misere {
            Misere::new(self.game).position_bytes(position)
        } else {
            self.game.position_bytes(position)
        }
    }
    #[inline(always)]
    fn canonical(&self, position: G::Position) -> G::Position {
        self.game.canonical(position)
    }
    #[inline(always)]
    fn bounds(&self, position: &G::Position) -> RangeInclusive<Score> {
        if self.misere { -Score::MAX..=Score::MAX } else { self.game.bounds(position) }
    }
    #[inline(always)]
    fn candidates(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        let hinted = if self.misere { None } else { Some(self.game.candidates(position)) };
        let mut hinted = hinted.map(IntoIterator::into_iter);
        std::iter::from_fn(
            #[inline(always)]
            move || hinted.as_mut()?.next(),
        )
    }
    #[inline(always)]
    fn moves_left(&self, position: &G::Position, margin: Score) -> Option<u32> {
        self.game.moves_left(position, self.signed(margin))
    }
    #[inline(always)]
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.game.owned_bytes(position)
    }
}
