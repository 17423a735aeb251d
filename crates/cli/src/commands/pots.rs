//! `grundy pots`.

use std::{
    cmp::Ordering,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::builder::BoolishValueParser;
use grundy::pots::{End, Pick, Player, Pots, Solution};
use serde_json::json;

use crate::{
    args::{Format, size},
    failure::{Failure, Result},
    input::numbers,
    json,
    output::{Output, counted, integer},
    run::Run,
};

/// Solve pots of gold: take turns to take a pot from an end, to finish with the most coins
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy pots 5 2 7 8
  grundy pots --file row.txt --no-line
  grundy pots --random 1e6 --seed 7 --no-line
  grundy pots -1 -2 -3 --take 3 --one-end")]
pub struct Args {
    #[command(flatten)]
    row: RowArgs,
    /// Print only the totals
    #[arg(long)]
    no_line: bool,
}

/// A row of pots and its rules.
#[derive(clap::Args)]
struct RowArgs {
    /// The coins in each pot [default: read from standard input]
    #[arg(conflicts_with_all = ["file", "random", "seed", "min", "max"])]
    coins: Vec<String>,
    /// Read the row from a file
    #[arg(long, value_name = "F", conflicts_with_all = ["random", "seed", "min", "max"])]
    file: Option<PathBuf>,
    /// Make a row of N pots
    #[arg(long, value_name = "N", value_parser = size)]
    random: Option<u64>,
    /// The seed of the random row [default: 0]
    #[arg(long, value_name = "S", value_parser = size, requires = "random")]
    seed: Option<u64>,
    /// The fewest coins in a random pot, given with --max [default: 1]
    #[arg(long, value_name = "COINS", value_parser = numbers::integer, requires_all = ["random", "max"])]
    min: Option<i64>,
    /// The most coins in a random pot [default: about 2.33 × N]
    #[arg(long, value_name = "COINS", value_parser = numbers::integer, requires = "random")]
    max: Option<i64>,
    #[command(flatten)]
    rules: RuleArgs,
    /// The first number is the count of the others; --counted=no forbids that reading
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true,
        default_missing_value = "yes", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    counted: Option<bool>,
}

#[derive(clap::Args)]
pub struct RuleArgs {
    /// A turn takes from 1 to K pots from one end
    #[arg(long, value_name = "K", value_parser = size, default_value = "1")]
    take: u64,
    /// Pots come from the left end only
    #[arg(long)]
    one_end: bool,
    /// The pots stand in a circle, so the first one taken may be any
    #[arg(long)]
    pub circle: bool,
}

impl RuleArgs {
    pub fn are_given(&self) -> bool {
        self.take != 1 || self.one_end || self.circle
    }

    pub fn apply(&self, pots: Pots) -> Result<Pots> {
        let pots = pots.take(self.take.try_into().unwrap_or(usize::MAX))?;
        let pots = if self.one_end { pots.one_end() } else { pots };
        Ok(if self.circle { pots.circle() } else { pots })
    }
}

impl RowArgs {
    pub fn pots(&self, run: &Run) -> Result<Pots> {
        let pots = match self.random {
            Some(len) if len > run.memory() as u64 / 8 => {
                let reason = format!("at most {} pots fit", run.memory() / 8);
                return Err(grundy::Error::memory(run.memory(), reason).into());
            }
            Some(len) => {
                let coins = self.max.map(|max| self.min.unwrap_or(1)..=max);
                Pots::random(len.try_into().unwrap_or(usize::MAX), self.seed.unwrap_or(0), coins)?
            }
            None => Pots::new(self.read(run)?),
        };
        Ok(self.rules.apply(pots)?.limits(&run.limits))
    }

    fn read(&self, run: &Run) -> Result<Vec<i64>> {
        let numbers = match (&self.file, &self.coins[..]) {
            (Some(path), _) => numbers::read(path, self.counted)?,
            (_, [name]) if numbers::integer(name).is_err() && Path::new(name).is_file() => {
                return Err(Failure::input(format!(
                    "{name} is a file\n  hint: write --file {name}"
                )));
            }
            (_, [_, ..]) => numbers::parse(&self.coins.join(" "), self.counted)?,
            _ if !io::stdin().is_terminal() => numbers::read("-".as_ref(), self.counted)?,
            _ => return Err(Failure::input("no pots were given\n  hint: try grundy pots 5 2 7 8")),
        };
        numbers.notes.iter().for_each(|note| run.note(note));
        Ok(numbers.row)
    }
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let format = run.format()?;
        let pots = self.row.pots(run)?;
        let solution = pots.solve()?;
        let mut out = Output::stdout(run);
        match format {
            Format::Text => text(&mut out, &solution, !self.no_line)?,
            _ if self.no_line => {
                out.record(format, &totals_of(&solution), true)?;
            }
            Format::Json => {
                let mut totals = Vec::new();
                json::write(&mut totals, &totals_of(&solution))?;
                out.write_all(&totals[..totals.len() - "}".len()])?;
                out.text(r#","line":["#);
                let keys = [
                    r#"{"player":"#,
                    r#","end":""#,
                    r#"","index":"#,
                    r#","count":"#,
                    r#","coins":"#,
                    "}",
                ];
                picks(&mut out, &solution, keys, ",")?;
                out.text("]}\n");
            }
            _ => {
                out.text("player,end,index,count,coins\n");
                picks(&mut out, &solution, ["", ",", ",", ",", ",", "\n"], "")?;
            }
        }
        out.finish()
    }
}

fn totals_of(solution: &Solution) -> serde_json::Value {
    json!({"first": integer(solution.first()), "second": integer(solution.second())})
}

pub fn end_name(end: End) -> &'static str {
    if end == End::Left { "left" } else { "right" }
}

/// Writes each pick's five fields among six pieces of text.
fn picks(out: &mut Output, solution: &Solution, around: [&str; 6], between: &str) -> Result {
    // All but the numbers is put together beforehand, since there may be millions.
    let start = |player| {
        [End::Left, End::Right]
            .map(|end| [between, around[0], player, around[1], end_name(end), around[2]].concat())
    };
    let (starts, one_pot) = ([start("1"), start("2")], [around[3], "1", around[4]].concat());
    for (turn, pick) in solution.line().enumerate() {
        let start = &starts[pick.player as usize][pick.end as usize];
        out.text(if turn > 0 { start } else { &start[between.len()..] });
        out.integer(pick.index);
        if pick.count == 1 {
            out.text(&one_pot);
        } else {
            write!(out, "{}{}{}", around[3], pick.count, around[4])?;
        }
        match i64::try_from(pick.coins) {
            Ok(coins) => out.integer(coins),
            Err(_) => out.integer(pick.coins),
        }
        if json::is_inexact(pick.coins) && around[5] == "}" {
            write!(out, r#","coins_text":"{}""#, pick.coins)?;
        }
        out.text(around[5]);
        out.spill()?;
    }
    Ok(())
}

fn text(out: &mut Output, solution: &Solution, with_line: bool) -> Result {
    let (first, second) = (solution.first(), solution.second());
    let verdict = match first.cmp(&second) {
        Ordering::Greater => format!("The first player wins by {}", first - second),
        Ordering::Less => format!("The second player wins by {}", second - first),
        Ordering::Equal => "It is a draw".into(),
    };
    writeln!(out, "{verdict}: the first gets {} and the second {second}.", counted(first, "coin"))?;
    if !with_line || solution.line().next().is_none() {
        return Ok(());
    }
    out.text("The first player's picks:");
    for pick in solution.line().step_by(2) {
        out.text(" ");
        out.integer(pick.coins);
        out.spill()?;
    }
    out.text("\n\nThe line of play, with pots counted from 0:\n");
    for Pick { player, end, index, count, coins, .. } in solution.line() {
        let player = if player == Player::First { "first " } else { "second" };
        let end = end_name(end);
        match count {
            1 => writeln!(out, "  {player} takes {coins} from the {end} (pot {index})")?,
            _ => writeln!(
                out,
                "  {player} takes {coins} from the {end} ({count} pots from pot {index})"
            )?,
        }
        out.spill()?;
    }
    Ok(())
}
