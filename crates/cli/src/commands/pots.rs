//! `pots`.

use std::{
    cmp::Ordering,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::builder::BoolishValueParser;
use grundy_catalogue::pots::{self, Line, PotsAnswer, Rules, Turn, end_name};
use grundy_pots::{End, Pots};
use grundy_read::numbers;

use crate::{
    args::{Format, size},
    csv::Row,
    failure::{Failure, Result},
    json,
    output::{Output, counted},
    run::Run,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    row: RowArgs,
    /// Print only the totals
    #[arg(long)]
    no_line: bool,
}

// A row of pots and its rules.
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
    circle: bool,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        Rules { take: self.take, one_end: self.one_end, circle: self.circle }
    }
}

impl RowArgs {
    fn pots(&self, run: &Run) -> Result<Pots> {
        let coins = self.max.map(|max| self.min.unwrap_or(1)..=max);
        let pots = match self.random {
            Some(len) => pots::random(len, self.seed.unwrap_or(0), coins, &run.limits)?,
            None => Pots::new(self.read(run)?),
        };
        Ok(self.rules.rules().apply(pots)?.limits(&run.limits))
    }

    fn read(&self, run: &Run) -> Result<Vec<i64>> {
        let from_file =
            |path: &Path| run.reading(|context| numbers::read(path, self.counted, context));
        let numbers = match (&self.file, &self.coins[..]) {
            (Some(path), _) => from_file(path)?,
            (_, [name]) if numbers::integer(name).is_err() && Path::new(name).is_file() => {
                return Err(Failure::input(format!(
                    "{name} is a file\n  hint: write --file {name}"
                )));
            }
            (_, [_, ..]) => numbers::parse(&self.coins.join(" "), self.counted)?,
            _ if !io::stdin().is_terminal() => from_file("-".as_ref())?,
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
        let answer = pots::solve(&pots, !self.no_line)?;
        let mut out = Output::stdout(run);
        match (format, &answer.line) {
            (Format::Text, _) => text(&mut out, &answer)?,
            (Format::Json, None) => out.json(&answer)?,
            (Format::Json, Some(line)) => json_with_line(&mut out, &answer, line)?,
            (_, None) => {
                let totals =
                    Row::default().cell("first", answer.first).cell("second", answer.second);
                totals.write(&mut out, true)?;
            }
            (_, Some(line)) => {
                out.text("player,end,index,count,coins\n");
                turns(&mut out, line, &CSV)?;
            }
        }
        out.finish()
    }
}

/// The text around the five fields of a turn, and between two turns.
struct Layout {
    around: [&'static str; 6],
    between: &'static str,
    has_text_keys: bool,
}

const CSV: Layout =
    Layout { around: ["", ",", ",", ",", ",", "\n"], between: "", has_text_keys: false };

const JSON: Layout = Layout {
    around: [r#"{"player":"#, r#","end":""#, r#"","index":"#, r#","count":"#, r#","coins":"#, "}"],
    between: ",",
    has_text_keys: true,
};

/// Writes what `out.json(answer)` would, several times faster.
fn json_with_line(out: &mut Output, answer: &PotsAnswer, line: &Line) -> Result {
    for (before, key, total) in [("{", "first", answer.first), (",", "second", answer.second)] {
        write!(out, r#"{before}"{key}":{total}"#)?;
        if json::is_inexact(total) {
            write!(out, r#","{key}_text":"{total}""#)?;
        }
    }
    out.text(r#","line":["#);
    turns(out, line, &JSON)?;
    out.text("]}\n");
    Ok(())
}

fn turns(out: &mut Output, line: &Line, layout: &Layout) -> Result {
    let Layout { around, between, has_text_keys } = *layout;
    // All but the numbers is put together beforehand, since there may be millions of turns.
    let link = [around[5], between].concat();
    let start =
        |player, end| [&link, around[0], player, around[1], end_name(end), around[2]].concat();
    let starts = ["1", "2"].map(|player| [End::Left, End::Right].map(|end| start(player, end)));
    let one_pot = [around[3], "1", around[4]].concat();
    let mut is_first = true;
    for pick in line.picks() {
        let turn = Turn::from(pick);
        let start = &starts[usize::from(turn.player - 1)][turn.end as usize];
        out.text(if is_first { &start[link.len()..] } else { start });
        is_first = false;
        out.integer(turn.index);
        if turn.count == 1 {
            out.text(&one_pot);
        } else {
            write!(out, "{}{}{}", around[3], turn.count, around[4])?;
        }
        match i64::try_from(turn.coins) {
            Ok(coins) => out.integer(coins),
            Err(_) => out.integer(turn.coins),
        }
        if has_text_keys && json::is_inexact(turn.coins) {
            write!(out, r#","coins_text":"{}""#, turn.coins)?;
        }
        out.spill()?;
    }
    if !is_first {
        out.text(around[5]);
    }
    Ok(())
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
