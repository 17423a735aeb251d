//! The answers of `pots`, with their lines of play.

use std::{cmp::Ordering, io::Write};

use grundy_catalogue::pots::{Line, PotsAnswer, Turn, end_name};
use grundy_pots::End;

use crate::{
    args::Format,
    failure::Result,
    json,
    output::{Output, counted},
};

/// The text around the five fields of a turn.
const CSV: [&str; 6] = ["", ",", ",", ",", ",", "\n"];
const JSON: [&str; 6] =
    [r#"{"player":"#, r#","end":""#, r#"","index":"#, r#","count":"#, r#","coins":"#, "}"];

/// There may be millions of turns or of cases, so it writes JSON and CSV by hand, and puts all but
/// the numbers together beforehand.
pub struct Printer<'a, 'r> {
    out: &'a mut Output<'r>,
    format: Format,
    around: [&'static str; 6],
    /// A turn as far as its index, for each player and end.
    starts: [[String; 2]; 2],
    /// What follows the index in a turn of one pot.
    one_pot: String,
}

impl<'a, 'r> Printer<'a, 'r> {
    pub fn new(out: &'a mut Output<'r>, format: Format) -> Self {
        let around = if format == Format::Json { JSON } else { CSV };
        let start = |player, end| [around[0], player, around[1], end_name(end), around[2]].concat();
        let starts = ["1", "2"].map(|player| [End::Left, End::Right].map(|end| start(player, end)));
        Self { out, format, around, starts, one_pot: [around[3], "1", around[4]].concat() }
    }

    /// Prints the answer for a row, which may be one `case` of many, counted from 1.
    pub fn answer(&mut self, answer: &PotsAnswer, case: Option<u64>) -> Result {
        match self.format {
            Format::Json => self.json(answer)?,
            Format::Csv => self.csv(answer, case)?,
            _ => {
                if let Some(case) = case {
                    let gap = if case > 1 && answer.line.is_some() { "\n" } else { "" };
                    write!(self.out, "{gap}Case {case}: ")?;
                }
                text(self.out, answer)?;
            }
        }
        self.out.spill()
    }

    fn coins(&mut self, key: &str, coins: i128) -> Result {
        match i64::try_from(coins) {
            Ok(coins) => self.out.integer(coins),
            Err(_) => self.out.integer(coins),
        }
        if self.format == Format::Json && json::is_inexact(coins) {
            write!(self.out, r#","{key}_text":"{coins}""#)?;
        }
        Ok(())
    }

    fn json(&mut self, answer: &PotsAnswer) -> Result {
        self.out.text(r#"{"first":"#);
        self.coins("first", answer.first)?;
        self.out.text(r#","second":"#);
        self.coins("second", answer.second)?;
        if let Some(line) = &answer.line {
            self.out.text(r#","line":["#);
            self.turns(line, "", ",")?;
            self.out.text("]");
        }
        self.out.text("}\n");
        Ok(())
    }

    fn csv(&mut self, answer: &PotsAnswer, case: Option<u64>) -> Result {
        if case.is_none_or(|case| case == 1) {
            self.out.text(if case.is_some() { "case," } else { "" });
            let has_line = answer.line.is_some();
            self.out.text(if has_line {
                "player,end,index,count,coins\n"
            } else {
                "first,second\n"
            });
        }
        let case = case.map(|case| format!("{case},")).unwrap_or_default();
        match &answer.line {
            Some(line) => self.turns(line, &case, ""),
            None => Ok(writeln!(self.out, "{case}{},{}", answer.first, answer.second)?),
        }
    }

    /// Writes each turn after `before`, with `between` between two.
    fn turns(&mut self, line: &Line, before: &str, between: &str) -> Result {
        let around = self.around;
        let mut gap = "";
        for turn in line.picks().map(Turn::from) {
            self.out.text(std::mem::replace(&mut gap, between));
            self.out.text(before);
            self.out.text(&self.starts[usize::from(turn.player - 1)][turn.end as usize]);
            self.out.integer(turn.index);
            if turn.count == 1 {
                self.out.text(&self.one_pot);
            } else {
                write!(self.out, "{}{}{}", around[3], turn.count, around[4])?;
            }
            self.coins("coins", turn.coins)?;
            self.out.text(around[5]);
            self.out.spill()?;
        }
        Ok(())
    }
}

fn text(out: &mut Output, answer: &PotsAnswer) -> Result {
    let PotsAnswer { first, second, .. } = *answer;
    let verdict = match first.cmp(&second) {
        Ordering::Greater => format!("The first player wins by {}", first - second),
        Ordering::Less => format!("The second player wins by {}", second - first),
        Ordering::Equal => "It is a draw".into(),
    };
    writeln!(out, "{verdict}: the first gets {} and the second {second}.", counted(first, "coin"))?;
    let Some(line) = answer.line.as_ref().filter(|line| line.turns().next().is_some()) else {
        return Ok(());
    };
    out.text("The first player's picks:");
    for turn in line.turns().step_by(2) {
        out.text(" ");
        out.integer(turn.coins);
        out.spill()?;
    }
    out.text("\n\nThe line of play, with pots counted from 0:\n");
    for Turn { player, end, index, count, coins, .. } in line.turns() {
        let player = if player == 1 { "first " } else { "second" };
        write!(out, "  {player} takes {coins} from the {} ", end_name(end))?;
        match count {
            1 => writeln!(out, "(pot {index})")?,
            _ => writeln!(out, "({count} pots from pot {index})")?,
        }
        out.spill()?;
    }
    Ok(())
}
