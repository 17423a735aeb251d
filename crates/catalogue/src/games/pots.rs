//! Pots of gold as a game to play.

use grundy_boards::Board;
use grundy_core::{Error, Game, Result, Score};
use grundy_pots::{Pots, Row, Take};

use super::any::AnyGame;
use crate::pots::{Rules, end_name};

/// Each turn is found by a search of every stretch of the row, which is quick up to here.
const MOST_POTS: usize = 2_000;

impl AnyGame<'static> {
    /// A row of up to 2,000 pots. Its first position is the empty text.
    pub fn pots(coins: Vec<i64>, rules: Rules) -> Result<Self> {
        if coins.len() > MOST_POTS {
            return Err(Error::input("a row in play may have at most 2,000 pots"));
        }
        Ok(Self::finite_board(PotsBoard {
            pots: rules.apply(Pots::new(coins))?,
            circle: rules.circle,
            takes_one: rules.take == 1,
        }))
    }
}

struct PotsBoard {
    pots: Pots,
    circle: bool,
    /// Whether every move takes one pot.
    takes_one: bool,
}

impl Game for PotsBoard {
    type Position = Row;
    type Move = Take;

    fn moves(&self, row: &Row) -> impl IntoIterator<Item = Take> {
        self.pots.moves(row)
    }
    fn play(&self, row: &Row, take: &Take) -> Row {
        self.pots.play(row, take)
    }
    fn payoff(&self, row: &Row) -> Score {
        self.pots.payoff(row)
    }
    fn position_bytes(&self, row: &Row) -> Option<Vec<u8>> {
        self.pots.position_bytes(row)
    }
    fn reward(&self, row: &Row, take: &Take) -> Score {
        self.pots.reward(row, take)
    }
    fn moves_left(&self, row: &Row, _: Score) -> Option<u32> {
        self.takes_one.then_some(row.len as u32)
    }
}

impl Board for PotsBoard {
    /// The coins have been read already.
    fn read(&self, _: &str) -> Result<Row> {
        Ok(self.pots.start())
    }

    fn draw(&self, row: &Row) -> String {
        let coins = self.pots.coins().iter().cycle().skip(row.index).take(row.len);
        let coins = Vec::from_iter(coins.map(i64::to_string)).join(" ");
        match row.len {
            0 => "no pots are left".into(),
            _ if self.circle && *row == self.pots.start() => {
                format!("a circle, counted from 0: {coins}")
            }
            _ => format!("pots: {coins}"),
        }
    }

    fn move_name(&self, row: &Row, take: &Take) -> String {
        let opens = self.circle && *row == self.pots.start();
        let place = if opens { take.index.to_string() } else { end_name(take.end).into() };
        if take.count == 1 { place } else { format!("{place} {}", take.count) }
    }

    fn banked(&self, _: &Row) -> Option<Score> {
        Some(0)
    }

    fn find_move(&self, row: &Row, name: &str) -> Option<Take> {
        // `l`, `left` and `left 1` are all the same move.
        let short = |name: &str| {
            let name = Vec::from_iter(name.to_lowercase().split_whitespace())
                .join(" ")
                .replace("left", "l")
                .replace("right", "r");
            name.strip_suffix(" 1").unwrap_or(&name).to_owned()
        };
        self.moves(row).into_iter().find(|take| short(&self.move_name(row, take)) == short(name))
    }
}
