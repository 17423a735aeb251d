//! Games lost by running out of room.

use grundy::Game;

use super::{Grid, each};

pub struct Domineering(pub Grid);

impl Game for Domineering {
    /// The covered squares, and whether the mover lays dominoes across.
    type Position = (u64, bool);
    type Move = u64;

    fn moves(&self, &(covered, across): &(u64, bool)) -> impl IntoIterator<Item = u64> {
        let by = if across { 1 } else { self.0.down() };
        let empty = self.0.all ^ covered;
        each(empty & (empty >> by)).map(move |square| square | square << by)
    }

    fn play(&self, &(covered, across): &(u64, bool), domino: &u64) -> (u64, bool) {
        (covered | domino, !across)
    }
}

/// Each player has a king, which may not go where either has been.
pub struct Isolation(pub Grid);

impl Game for Isolation {
    /// The squares that have been visited, the mover's king and the other king.
    type Position = (u64, u8, u8);
    type Move = u8;

    fn moves(&self, &(visited, mine, _): &Self::Position) -> impl IntoIterator<Item = u8> {
        let near = self.0.around().iter().fold(0, |all, &by| all | self.0.shift(1 << mine, by));
        each(near & !visited).map(|square| square.trailing_zeros() as u8)
    }

    fn play(&self, &(visited, _, theirs): &Self::Position, &to: &u8) -> Self::Position {
        (visited | 1 << to, theirs, to)
    }
}

pub struct Amazons(pub Grid);

impl Amazons {
    fn reach(&self, from: u64, blocked: u64) -> u64 {
        let mut reach = 0;
        for by in self.0.around() {
            let mut square = from;
            while square != 0 {
                square = self.0.shift(square, by) & !blocked;
                reach |= square;
            }
        }
        reach
    }
}

impl Game for Amazons {
    /// The mover's amazons, the other player's, and the burnt squares.
    type Position = [u64; 3];
    /// Where an amazon starts and stops, and where its arrow lands.
    type Move = [u64; 3];

    fn moves(&self, &[mine, theirs, burnt]: &[u64; 3]) -> impl IntoIterator<Item = [u64; 3]> {
        each(mine).flat_map(move |from| {
            let blocked = mine ^ from ^ theirs ^ burnt;
            each(self.reach(from, blocked))
                .flat_map(move |to| each(self.reach(to, blocked)).map(move |hit| [from, to, hit]))
        })
    }

    fn play(&self, &[mine, theirs, burnt]: &[u64; 3], &[from, to, hit]: &[u64; 3]) -> [u64; 3] {
        [theirs, mine ^ from ^ to, burnt | hit]
    }
}

/// Go in which no move may leave any group without a liberty. Its moves are dear to list.
pub struct NoGo(pub Grid);

impl Game for NoGo {
    type Position = (u64, u64);
    type Move = u64;

    fn moves(&self, &(mine, theirs): &(u64, u64)) -> impl IntoIterator<Item = u64> {
        let empty = self.0.all ^ mine ^ theirs;
        each(empty).filter(move |square| {
            let liberties = empty ^ square;
            let breathes = |stones: u64| {
                self.0.flood(liberties, liberties | stones, &self.0.straight()) & stones == stones
            };
            breathes(mine | square) && breathes(theirs)
        })
    }

    fn play(&self, &(mine, theirs): &(u64, u64), square: &u64) -> (u64, u64) {
        (theirs, mine | square)
    }
}

/// Chomp, with the length of each row in a vector. The poisoned square may not be eaten.
pub struct Chomp;

impl Game for Chomp {
    type Position = Vec<u8>;
    type Move = (usize, u8);

    fn moves(&self, rows: &Vec<u8>) -> impl IntoIterator<Item = (usize, u8)> {
        let bites = |(row, &length)| (u8::from(row == 0)..length).map(move |left| (row, left));
        rows.iter().enumerate().flat_map(bites)
    }

    fn play(&self, rows: &Vec<u8>, &(first, left): &(usize, u8)) -> Vec<u8> {
        let mut rows = rows.clone();
        rows[first..].iter_mut().for_each(|length| *length = left.min(*length));
        rows
    }
}
