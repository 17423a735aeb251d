//! A game that numbers its positions, beside a recursion over a flat array.

use grundy::{Game, Score};

use crate::games::scoring::Boxes;

/// Dots and Boxes, where the set of undrawn lines is its own number.
pub struct Numbered(pub Boxes);

impl Game for Numbered {
    type Position = u32;
    type Move = u32;

    fn moves(&self, undrawn: &u32) -> impl IntoIterator<Item = u32> {
        self.0.moves(undrawn)
    }

    fn play(&self, undrawn: &u32, line: &u32) -> u32 {
        self.0.play(undrawn, line)
    }

    fn payoff(&self, undrawn: &u32) -> Score {
        self.0.payoff(undrawn)
    }

    fn reward(&self, undrawn: &u32, line: &u32) -> Score {
        self.0.reward(undrawn, line)
    }

    fn moves_again(&self, undrawn: &u32, line: &u32) -> bool {
        self.0.moves_again(undrawn, line)
    }

    fn position_count(&self) -> Option<usize> {
        Some(self.0.start() as usize + 1)
    }

    fn position_number(&self, &undrawn: &u32) -> Option<usize> {
        Some(undrawn as usize)
    }
}

/// The value of the empty board, by filling an array with every position's, the emptiest last.
pub fn flat_array(game: &Boxes) -> Score {
    let mut values = vec![0_i8; game.start() as usize + 1];
    for undrawn in 1..=game.start() {
        let worth = |line| {
            let next = values[game.play(&undrawn, &line) as usize];
            match game.reward(&undrawn, &line) as i8 {
                0 => -next,
                boxes => boxes + next,
            }
        };
        values[undrawn as usize] = game.moves(&undrawn).into_iter().map(worth).max().unwrap_or(0);
    }
    values[game.start() as usize].into()
}
