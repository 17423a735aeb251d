//! Toppling Dominoes.

use std::{fmt, str::FromStr};

use grundy_boards::grid::{Grid, ones};
use grundy_core::{Error, Result};

use super::opened::{Opened, Request, Visitor};
use crate::{Partizan, Side};

/// Topple a domino of your own either way, which removes it and all on that side of it.
#[derive(Clone, Copy)]
pub(super) struct Toppling;

/// For each side, the dominoes that it may topple. It is read from a row such as `LRRE`, in which `E`
/// is either's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Row([u128; 2]);

#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    place: u32,
    is_forwards: bool,
}

impl Partizan for Toppling {
    type Position = Row;
    type Move = Push;

    fn moves(&self, row: &Row, side: Side) -> impl IntoIterator<Item = Push> {
        let both_ways = |place| [false, true].map(|is_forwards| Push { place, is_forwards });
        ones(row.0[side as usize]).flat_map(both_ways)
    }

    fn play(&self, row: &Row, _: Side, push: &Push) -> Row {
        let standing = if push.is_forwards { (1 << push.place) - 1 } else { !1 << push.place };
        Row(row.0.map(|dominoes| dominoes & standing))
    }

    fn position_bytes(&self, row: &Row) -> Option<Vec<u8>> {
        Some(row.0.map(u128::to_le_bytes).concat())
    }

    fn canonical(&self, Row(sides): Row) -> Row {
        let shifted = |sides: [u128; 2]| {
            let margin = (sides[0] | sides[1]).trailing_zeros();
            Row(sides.map(|dominoes| dominoes.unbounded_shr(margin)))
        };
        shifted(sides).min(shifted(sides.map(u128::reverse_bits)))
    }
}

impl Row {
    /// Each domino's number, counted from 1, and its letter.
    fn dominoes(&self) -> impl Iterator<Item = (u32, char)> {
        ones(self.0[0] | self.0[1]).map(|place| match self.0.map(|side| side >> place & 1 == 1) {
            [true, false] => (place + 1, 'L'),
            [false, true] => (place + 1, 'R'),
            _ => (place + 1, 'E'),
        })
    }

    fn draw(&self) -> String {
        self.dominoes()
            .fold("standing:".into(), |text, (number, letter)| format!("{text} {number}:{letter}"))
    }
}

impl FromStr for Row {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::input("no row was given\n  hint: write one such as LRRE"));
        }
        let grid = Grid::read(text, "lrebg", 128)?;
        if grid.rows > 1 || grid.squares.contains(&'.') {
            return Err(Error::input("the dominoes stand in one row, as in LRRE"));
        }
        let [l, b, r, e, g] = ['l', 'b', 'r', 'e', 'g'].map(|letter| grid.bits(letter, 0));
        Ok(Self([l | b | e | g, r | e | g]))
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.dominoes().map(|(_, letter)| letter)))
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let opened = Opened::on_grid(Toppling, text, ["Left (L)", "Right (R)"], Row::draw);
    Ok(visitor.visit(opened.named(|_, _, push| {
        format!("{}{}", push.place + 1, if push.is_forwards { '>' } else { '<' })
    })))
}
