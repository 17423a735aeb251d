//! The traits through which a game's rules reach the solvers.

use std::{fmt::Debug, hash::Hash, iter, ops::RangeInclusive, sync::Arc};

/// The margin for the player to move, from here on. It lies within ±[`i64::MAX`]: a solver that
/// meets [`i64::MIN`], or a total beyond the range, returns [`Error::Overflow`](crate::Error).
pub type Score = i64;

/// The rules of a two-player game with no chance and nothing hidden.
///
/// The rules are one value and a position is another, so that memo keys stay small. Two methods
/// make a game, and by default whoever cannot move loses. Every method must give the same answer
/// whenever it is asked the same question.
pub trait Game: Sync {
    /// Everything that decides the rest of the game, and as little else as possible.
    type Position: Clone + Eq + Hash + Debug + Send + Sync;
    /// A choice open to the player to move.
    type Move: Clone + Debug + Send + Sync;

    /// Every legal move. The game is over when there are none.
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Move>;

    /// The position after one of the legal moves.
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// What a finished game is worth to the player who would move. The default is -1: override
    /// it in any game with draws or scores.
    fn payoff(&self, position: &Self::Position) -> Score {
        let _ = position;
        -1
    }

    /// Points the mover banks at once, so the running score stays out of the position.
    fn reward(&self, position: &Self::Position, mv: &Self::Move) -> Score {
        let _ = (position, mv);
        0
    }

    /// Whether the mover also makes the next move.
    fn moves_again(&self, position: &Self::Position, mv: &Self::Move) -> bool {
        let _ = (position, mv);
        false
    }

    /// The position as bytes, which lets a search be kept in a
    /// [checkpoint](crate::Negamax::checkpoint). The default is `None`: the game cannot be kept.
    ///
    /// Different positions must have different bytes, and the bytes must be the same in every run
    /// and on every machine. They are never read back.
    fn position_bytes(&self, position: &Self::Position) -> Option<Vec<u8>> {
        let _ = position;
        None
    }

    /// Hint: one representative of the positions that have the same game tree, as mirror images do.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// Hint: a range known to hold the value.
    fn bounds(&self, position: &Self::Position) -> RangeInclusive<Score> {
        let _ = position;
        -Score::MAX..=Score::MAX
    }

    /// Hint: the moves worth searching, most promising first, an optimal one among them.
    ///
    /// It is asked only where [`bounds`](Self::bounds) leaves the value open. Empty means all of
    /// [`moves`](Self::moves): only `moves` can end a game.
    fn candidates(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Move> {
        let _ = position;
        iter::empty()
    }

    /// Hint: the number of moves in every game from here that the player to move ends with this
    /// `margin`, where the margin tells it: a quicker win may score more, or all games be equally
    /// long. It spares the search for a [distance](crate::Negamax::distance).
    fn moves_left(&self, position: &Self::Position, margin: Score) -> Option<u32> {
        let _ = (position, margin);
        None
    }

    /// Hint: how many numbers [`position_number`](Self::position_number) needs. A solver then
    /// remembers positions in an array, at a byte each while scores are small. It is asked often.
    fn position_count(&self) -> Option<usize> {
        None
    }

    /// Hint: a number below [`position_count`](Self::position_count) that no other position has.
    /// Numbers may go unused. A game that gives a count must number every position.
    fn position_number(&self, position: &Self::Position) -> Option<usize> {
        let _ = position;
        None
    }

    /// Hint: the bytes that a position owns beyond its `size_of`, such as a `Vec`'s buffer.
    /// A memory limit counts them for each position that a solver keeps.
    fn owned_bytes(&self, position: &Self::Position) -> usize {
        let _ = position;
        0
    }
}

/// A game in which both players have the same moves, and whoever cannot move loses.
///
/// `impl Impartial for MyGame {}` is enough.
pub trait Impartial: Game {
    /// Independent parts whose sum is this position; they are not split again.
    ///
    /// [`Game::moves`] and [`Game::play`] must still handle a position that has not been split.
    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// Hint: about how hard a part is to solve, on the scale of its number of moves, which is the
    /// default. Easy options are tried first. Any answer is safe.
    #[inline(always)]
    fn difficulty(&self, part: &Self::Position) -> f32 {
        let moves = self.moves(part).into_iter();
        match moves.size_hint() {
            (least, most) if most == Some(least) => least as f32,
            (least, _) => least.max(moves.take(256).count()) as f32,
        }
    }
}

/// A game whose positions are numbered from 0 without gaps, in layers, so that every move leads to
/// an earlier layer.
pub trait Layered: Game {
    /// How many positions each layer has, first layer first.
    fn layers(&self) -> impl IntoIterator<Item = usize>;

    /// The position with this number.
    fn position(&self, index: usize) -> Self::Position;

    /// The number of this position.
    fn index(&self, position: &Self::Position) -> usize;
}

/// Implements the game traits for a pointer to a game.
macro_rules! forward {
    ($($pointer:ty $(: $bound:ident)?),*) => {$(
        impl<G: Game $(+ $bound)?> Game for $pointer {
            type Position = G::Position;
            type Move = G::Move;

            #[inline(always)]
            fn moves(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
                G::moves(self, position)
            }
            #[inline(always)]
            fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
                G::play(self, position, mv)
            }
            #[inline(always)]
            fn payoff(&self, position: &G::Position) -> Score {
                G::payoff(self, position)
            }
            #[inline(always)]
            fn reward(&self, position: &G::Position, mv: &G::Move) -> Score {
                G::reward(self, position, mv)
            }
            #[inline(always)]
            fn moves_again(&self, position: &G::Position, mv: &G::Move) -> bool {
                G::moves_again(self, position, mv)
            }
            fn position_bytes(&self, position: &G::Position) -> Option<Vec<u8>> {
                G::position_bytes(self, position)
            }
            #[inline(always)]
            fn canonical(&self, position: G::Position) -> G::Position {
                G::canonical(self, position)
            }
            #[inline(always)]
            fn bounds(&self, position: &G::Position) -> RangeInclusive<Score> {
                G::bounds(self, position)
            }
            #[inline(always)]
            fn candidates(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
                G::candidates(self, position)
            }
            #[inline(always)]
            fn moves_left(&self, position: &G::Position, margin: Score) -> Option<u32> {
                G::moves_left(self, position, margin)
            }
            #[inline(always)]
            fn position_count(&self) -> Option<usize> {
                G::position_count(self)
            }
            #[inline(always)]
            fn position_number(&self, position: &G::Position) -> Option<usize> {
                G::position_number(self, position)
            }
            #[inline(always)]
            fn owned_bytes(&self, position: &G::Position) -> usize {
                G::owned_bytes(self, position)
            }
        }

        impl<G: Impartial $(+ $bound)?> Impartial for $pointer {
            #[inline(always)]
            fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
                G::split(self, position)
            }
            #[inline(always)]
            fn difficulty(&self, part: &G::Position) -> f32 {
                G::difficulty(self, part)
            }
        }

        impl<G: Layered $(+ $bound)?> Layered for $pointer {
            fn layers(&self) -> impl IntoIterator<Item = usize> {
                G::layers(self)
            }
            #[inline(always)]
            fn position(&self, index: usize) -> G::Position {
                G::position(self, index)
            }
            #[inline(always)]
            fn index(&self, position: &G::Position) -> usize {
                G::index(self, position)
            }
        }
    )*};
}

forward!(&G, Box<G>, Arc<G>: Send);
