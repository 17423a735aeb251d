//! The positions that are solved.

use grundy::{Game, Score};

use crate::games::{
    Grid,
    blocking::{Amazons, Chomp, Domineering, Isolation, NoGo},
    capturing::{Breakthrough, Clobber},
    connecting::{Falling, Hex, InARow, Marks, Sim},
    scoring::{Boxes, Cards, Kalah, Othello},
};

/// What is asked of a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    Outcome,
    Value,
}

/// Something to do with each job, whatever the type of its game.
pub trait Visitor {
    fn visit<G: Game>(&mut self, job: &str, game: &G, position: G::Position, ask: Ask);
}

pub fn visit_all(visitor: &mut impl Visitor, seed: u64) {
    visit_won_or_lost(visitor, seed);
    visit_scored(visitor, seed);
}

fn visit_won_or_lost(visitor: &mut impl Visitor, seed: u64) {
    let ask = Ask::Outcome;
    visitor.visit("Hex 4x4", &Hex::new(4, 4), ([0; 2], 0), ask);
    visitor.visit("Connect Four 5x5", &Falling(Grid::new(5, 5)), (0, 0), ask);
    let game = InARow { rows: 4, columns: 4, length: 4 };
    visitor.visit("Four in a row 4x4", &game, Marks::default(), ask);
    visitor.visit("Sim", &Sim::on_six_points(), (0, 0), ask);
    let game = Domineering(Grid::new(7, 7));
    visitor.visit("Domineering 7x7, 3 moves in", &game, opened(&game, (0, false), 3, seed), ask);
    let grid = Grid::new(5, 6);
    let kings = [grid.square(0, 0), grid.square(4, 5)];
    let [mine, theirs] = kings.map(|king| king.trailing_zeros() as u8);
    visitor.visit("Isolation 5x6", &Isolation(grid), (kings[0] | kings[1], mine, theirs), ask);
    let grid = Grid::new(4, 5);
    let corners = [(0, 0), (3, 4), (0, 4), (3, 0)].map(|(row, column)| grid.square(row, column));
    let start = [corners[0] | corners[1], corners[2] | corners[3], 0];
    let game = Amazons(grid);
    visitor.visit("Amazons 4x5, 2 moves in", &game, opened(&game, start, 2, seed), ask);
    visitor.visit("NoGo 4x4", &NoGo(Grid::new(4, 4)), (0, 0), ask);
    visitor.visit("Chomp 9x11", &Chomp, vec![11; 9], ask);
    let game = Clobber(Grid::new(4, 5));
    visitor.visit("Clobber 4x5", &game, game.chequered(), ask);
    let game = Breakthrough::new(6, 3);
    visitor.visit("Breakthrough 6x3", &game, game.start(), ask);
}

fn visit_scored(visitor: &mut impl Visitor, seed: u64) {
    let ask = Ask::Value;
    let game = Othello(Grid::new(6, 6));
    visitor.visit("Othello 6x6, 13 moves in", &game, opened(&game, game.start(), 13, seed), ask);
    let game = Boxes::new(2, 4);
    visitor.visit("Dots and Boxes 2x4", &game, game.start(), ask);
    let game = Kalah(4);
    visitor.visit("Kalah 4x4", &game, game.start(4), ask);
    let mut random = fastrand::Rng::with_seed(seed);
    let cards: Vec<Score> = (0..21).map(|_| random.i64(1..100)).collect();
    visitor.visit("21 cards", &Cards(cards), (1 << 21) - 1, ask);
}

/// The position after some random moves.
fn opened<G: Game>(game: &G, start: G::Position, moves: usize, seed: u64) -> G::Position {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..moves).fold(start, |position, _| {
        let choice = random.choice(Vec::from_iter(game.moves(&position)));
        choice.map_or(position.clone(), |mv| game.play(&position, &mv))
    })
}
