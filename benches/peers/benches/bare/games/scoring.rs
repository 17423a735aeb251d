//! Games played for points.

use grundy::{Game, Score};

use super::{Grid, each};

pub struct Othello(pub Grid);

impl Othello {
    pub fn start(&self) -> (u64, u64) {
        let corner = self.0.square(self.0.rows / 2 - 1, self.0.columns / 2 - 1);
        let below = corner << self.0.down();
        (corner << 1 | below, corner | below << 1)
    }

    /// The discs of `theirs` in an unbroken line from any of `from`.
    fn run(&self, from: u64, theirs: u64, by: i32) -> u64 {
        (0..4).fold(0, |run, _| self.0.shift(from | run, by) & theirs)
    }

    fn legal(&self, mine: u64, theirs: u64) -> u64 {
        let ends = self.0.around().map(|by| self.0.shift(self.run(mine, theirs, by), by));
        ends.iter().fold(0, |all, end| all | end) & !(mine | theirs)
    }
}

impl Game for Othello {
    type Position = (u64, u64);
    /// A square, or 0 to pass.
    type Move = u64;

    fn moves(&self, &(mine, theirs): &(u64, u64)) -> impl IntoIterator<Item = u64> {
        let legal = self.legal(mine, theirs);
        each(legal).chain((legal == 0 && self.legal(theirs, mine) != 0).then_some(0))
    }

    fn play(&self, &(mine, theirs): &(u64, u64), &square: &u64) -> (u64, u64) {
        let turned = |by| {
            let run = self.run(square, theirs, by);
            if self.0.shift(run, by) & mine == 0 { 0 } else { run }
        };
        let turned: u64 = self.0.around().into_iter().map(turned).sum();
        (theirs ^ turned, mine | turned | square)
    }

    fn payoff(&self, &(mine, theirs): &(u64, u64)) -> Score {
        Score::from(mine.count_ones()) - Score::from(theirs.count_ones())
    }
}

/// Dots and Boxes. A position is the set of lines that are still to be drawn.
pub struct Boxes {
    /// For each line, the other sides of the boxes beside it. A box off the board is never closed.
    beside: Vec<[u32; 2]>,
}

impl Boxes {
    pub fn new(rows: usize, columns: usize) -> Self {
        let level_lines = (rows + 1) * columns;
        let mut beside = vec![[u32::MAX; 2]; level_lines + rows * (columns + 1)];
        for top in 0..rows * columns {
            let left = level_lines + top + top / columns;
            let sides = [top, top + columns, left, left + 1];
            for (place, side) in sides.into_iter().enumerate() {
                beside[side][place % 2] = sides.iter().map(|side| 1 << side).sum();
            }
        }
        Self { beside }
    }

    pub fn start(&self) -> u32 {
        (1 << self.beside.len()) - 1
    }
}

impl Game for Boxes {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &undrawn: &u32) -> impl IntoIterator<Item = u32> {
        each(undrawn.into()).map(u64::trailing_zeros)
    }

    fn play(&self, undrawn: &u32, line: &u32) -> u32 {
        undrawn ^ 1 << line
    }

    fn payoff(&self, _: &u32) -> Score {
        0
    }

    fn reward(&self, undrawn: &u32, &line: &u32) -> Score {
        let closes = |sides: u32| Score::from(sides != u32::MAX && undrawn & sides == 1 << line);
        self.beside[line as usize].map(closes).iter().sum()
    }

    fn moves_again(&self, undrawn: &u32, line: &u32) -> bool {
        self.reward(undrawn, line) > 0
    }
}

/// Kalah with this many holes a side. A capture needs seeds in the opposite hole.
pub struct Kalah(pub usize);

/// The mover's holes and then the other player's, in the order of sowing.
type Holes = [u8; 12];

impl Kalah {
    pub fn start(&self, seeds: u8) -> Holes {
        std::array::from_fn(|hole| if hole < 2 * self.0 { seeds } else { 0 })
    }

    /// The holes after a move, the seeds that it stores, and whether it earns another.
    fn sow(&self, mut holes: Holes, from: usize) -> (Holes, u8, bool) {
        let side = self.0;
        let mut stored = 0;
        let mut place = from;
        for _ in 0..std::mem::take(&mut holes[from]) {
            place = if place == 2 * side { 0 } else { place + 1 };
            if place == side {
                stored += 1;
            } else {
                holes[place - usize::from(place > side)] += 1;
            }
        }
        if place < side && holes[place] == 1 && holes[2 * side - 1 - place] > 0 {
            stored += 1 + std::mem::take(&mut holes[2 * side - 1 - place]);
            holes[place] = 0;
        }
        if place != side {
            holes[..2 * side].rotate_left(side);
        }
        (holes, stored, place == side)
    }

    fn seeds(&self, holes: &Holes) -> [Score; 2] {
        [0, self.0].map(|first| holes[first..][..self.0].iter().copied().map(Score::from).sum())
    }
}

impl Game for Kalah {
    type Position = Holes;
    type Move = usize;

    fn moves(&self, holes: &Holes) -> impl IntoIterator<Item = usize> {
        (0..if self.seeds(holes)[1] == 0 { 0 } else { self.0 }).filter(|&hole| holes[hole] > 0)
    }

    fn play(&self, holes: &Holes, &hole: &usize) -> Holes {
        self.sow(*holes, hole).0
    }

    fn payoff(&self, holes: &Holes) -> Score {
        let [mine, theirs] = self.seeds(holes);
        mine - theirs
    }

    fn reward(&self, holes: &Holes, &hole: &usize) -> Score {
        self.sow(*holes, hole).1.into()
    }

    fn moves_again(&self, holes: &Holes, &hole: &usize) -> bool {
        self.sow(*holes, hole).2
    }
}

/// Players take cards from a row, and score a card times the number of its neighbours that are left.
/// The scores vary too widely for pruning to save much.
pub struct Cards(pub Vec<Score>);

impl Game for Cards {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &left: &u32) -> impl IntoIterator<Item = u32> {
        each(left.into()).map(u64::trailing_zeros)
    }

    fn play(&self, left: &u32, card: &u32) -> u32 {
        left ^ 1 << card
    }

    fn payoff(&self, _: &u32) -> Score {
        0
    }

    fn reward(&self, left: &u32, &card: &u32) -> Score {
        self.0[card as usize] * Score::from((left << 1 >> card & 0b101).count_ones())
    }
}
