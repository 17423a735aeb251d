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
    /// The job is to solve positions that are so many random `moves` from `start`.
    fn visit<G: Game>(&mut self, job: &str, game: G, start: G::Position, moves: usize, ask: Ask);
}

pub fn visit_all(visitor: &mut impl Visitor, seed: u64) {
    visit_won_or_lost(visitor);
    visit_scored(visitor, seed);
}

fn visit_won_or_lost(visitor: &mut impl Visitor) {
    let ask = Ask::Outcome;
    visitor.visit("Hex 5x5", Hex::new(5, 5), ([0; 2], 0), 7, ask);
    visitor.visit("Connect Four 6x6", Falling(Grid::new(6, 6)), (0, 0), 9, ask);
    let game = InARow { rows: 5, columns: 5, length: 4 };
    visitor.visit("Four in a row 5x5", game, Marks::default(), 8, ask);
    visitor.visit("Sim", Sim::on_six_points(), (0, 0), 0, ask);
    visitor.visit("Domineering 7x7", Domineering(Grid::new(7, 7)), (0, false), 4, ask);
    let grid = Grid::new(6, 6);
    let kings = [grid.square(0, 0), grid.square(5, 5)];
    let [mine, theirs] = kings.map(|king| king.trailing_zeros() as u8);
    visitor.visit("Isolation 6x6", Isolation(grid), (kings[0] | kings[1], mine, theirs), 4, ask);
    let grid = Grid::new(5, 5);
    let corners = [(0, 0), (4, 4), (0, 4), (4, 0)].map(|(row, column)| grid.square(row, column));
    let start = [corners[0] | corners[1], corners[2] | corners[3], 0];
    visitor.visit("Amazons 5x5", Amazons(grid), start, 5, ask);
    visitor.visit("NoGo 4x5", NoGo(Grid::new(4, 5)), (0, 0), 2, ask);
    visitor.visit("Chomp 11x13", Chomp, vec![13; 11], 0, ask);
    let game = Clobber(Grid::new(5, 6));
    let start = game.chequered();
    visitor.visit("Clobber 5x6", game, start, 6, ask);
    let game = Breakthrough::new(5, 4);
    let start = game.start();
    visitor.visit("Breakthrough 5x4", game, start, 4, ask);
}

fn visit_scored(visitor: &mut impl Visitor, seed: u64) {
    let ask = Ask::Value;
    let game = Othello(Grid::new(6, 6));
    let start = game.start();
    visitor.visit("Othello 6x6", game, start, 15, ask);
    let game = Boxes::new(3, 3);
    let start = game.start();
    visitor.visit("Dots and Boxes 3x3", game, start, 4, ask);
    visitor.visit("Kalah 5x3", Kalah(5), Kalah(5).start(3), 8, ask);
    let mut random = fastrand::Rng::with_seed(seed);
    let cards: Vec<Score> = (0..24).map(|_| random.i64(1..100)).collect();
    visitor.visit("24 cards", Cards(cards), (1 << 24) - 1, 3, ask);
}

/// Positions after some random moves. One search can be lucky, so there are several if they differ.
pub fn openings<G: Game>(
    game: &G,
    start: &G::Position,
    moves: usize,
    seed: u64,
) -> Vec<G::Position> {
    const OPENINGS: usize = 6;
    let mut random = fastrand::Rng::with_seed(seed);
    let mut opening = || {
        (0..moves).fold(start.clone(), |position, _| {
            let choice = random.choice(Vec::from_iter(game.moves(&position)));
            choice.map_or(position.clone(), |mv| game.play(&position, &mv))
        })
    };
    (0..if moves == 0 { 1 } else { OPENINGS }).map(|_| opening()).collect()
}
