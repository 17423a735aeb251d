//! Pots of gold: both totals, and the line of play.

use grundy_core::{Error, Limits, Result, engine::Budget};
use grundy_pots::{End, Pick, Pots, Solution};
use serde::{Serialize, Serializer};

/// The rules by which pots are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The most pots in a turn.
    pub take: u64,
    /// Whether they come from the left end only.
    pub one_end: bool,
    /// Whether the pots stand in a circle.
    pub circle: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { take: 1, one_end: false, circle: false }
    }
}

impl Rules {
    /// A row under these rules.
    pub fn apply(self, pots: Pots) -> Result<Pots> {
        let pots = pots.take(self.take.try_into().unwrap_or(usize::MAX))?;
        let pots = if self.one_end { pots.one_end() } else { pots };
        Ok(if self.circle { pots.circle() } else { pots })
    }
}

/// As [`Pots::random`], but within the memory of `limits`.
pub fn random(
    len: u64,
    seed: u64,
    coins: Option<std::ops::RangeInclusive<i64>>,
    limits: &Limits,
) -> Result<Pots> {
    let memory = Budget::new(limits).memory();
    // A pot takes eight bytes, and its turn in the line two bits.
    let most = memory / 33 * 4;
    match usize::try_from(len) {
        Ok(len) if len <= most => Pots::random(len, seed, coins),
        _ => Err(Error::memory(memory, format!("at most {most} pots fit"))),
    }
}

/// The answer for a row of pots.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PotsAnswer<'a> {
    /// The first player's coins.
    pub first: i128,
    /// The second player's coins.
    pub second: i128,
    /// A perfect line of play, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Line<'a>>,
}

/// A line of play, whose turns are made as they are asked for, since there may be millions.
#[derive(Clone, Debug)]
pub struct Line<'a>(Solution<'a>);

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// 1 or 2.
    pub player: u8,
    /// The end that the pots come from.
    #[serde(serialize_with = "by_name")]
    pub end: End,
    /// The leftmost of the pots, counted from 0.
    pub index: usize,
    /// How many pots.
    pub count: usize,
    /// What they hold together.
    pub coins: i128,
}

/// `left` or `right`.
pub fn end_name(end: End) -> &'static str {
    if end == End::Left { "left" } else { "right" }
}

fn by_name<S: Serializer>(end: &End, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(end_name(*end))
}

impl Line<'_> {
    /// Every turn, in order.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.picks().map(Turn::from)
    }

    /// The same as the solver gives them, which is quicker for millions.
    #[inline]
    pub fn picks(&self) -> impl Iterator<Item = Pick> {
        self.0.line()
    }
}

impl From<Pick> for Turn {
    #[inline]
    fn from(Pick { player, end, index, count, coins, .. }: Pick) -> Self {
        Self { player: player as u8 + 1, end, index, count, coins }
    }
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.turns())
    }
}

/// Solves a row within its own limits.
pub fn solve(pots: &Pots, with_line: bool) -> Result<PotsAnswer<'_>> {
    if !with_line {
        return pots.totals().map(|[first, second]| PotsAnswer { first, second, line: None });
    }
    let solution = pots.solve()?;
    let (first, second) = (solution.first(), solution.second());
    Ok(PotsAnswer { first, second, line: Some(Line(solution)) })
}
