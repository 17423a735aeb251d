//! Playing to lose.

use crate::{Game, Score};

/// A game with its aim reversed: whoever would have won loses, and every score changes sign.
///
/// A misère game is not [`Impartial`](crate::Impartial), since nimbers do not decide its sums.
/// Solve it with [`Negamax`](crate::Negamax), and write a misère sum as `Misere::new(Sum::new(game))`.
#[derive(Clone, Copy, Debug)]
pub struct Misere<G>(G);

impl<G: Game> Misere<G> {
    /// The misère form of `game`.
    pub fn new(game: G) -> Self {
        Self(game)
    }
}

// Wrapping leaves `Score::MIN` as it is, for the solver to report as an overflow.
impl<G: Game> Game for Misere<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.0.play(position, mv)
    }
    fn payoff(&self, position: &G::Position) -> Score {
        self.0.payoff(position).wrapping_neg()
    }
    fn reward(&self, position: &G::Position, mv: &G::Move) -> Score {
        self.0.reward(position, mv).wrapping_neg()
    }
    fn moves_again(&self, position: &G::Position, mv: &G::Move) -> bool {
        self.0.moves_again(position, mv)
    }
    /// One byte more than in normal play, so that neither can take the other's checkpoint.
    fn position_bytes(&self, position: &G::Position) -> Option<Vec<u8>> {
        let mut bytes = self.0.position_bytes(position)?;
        bytes.push(b'm');
        Some(bytes)
    }
    fn canonical(&self, position: G::Position) -> G::Position {
        self.0.canonical(position)
    }
    fn moves_left(&self, position: &G::Position, margin: Score) -> Option<u32> {
        self.0.moves_left(position, margin.wrapping_neg())
    }
    #[inline(always)]
    fn position_count(&self) -> Option<usize> {
        self.0.position_count()
    }
    #[inline(always)]
    fn position_number(&self, position: &G::Position) -> Option<usize> {
        self.0.position_number(position)
    }
    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.owned_bytes(position)
    }
}
