//! Checks that a game keeps the promises of its traits.

mod horizon;
mod keys;
mod names;
mod sample;
mod truth;

use hashbrown::HashSet;
use truth::{BareRules, Truth};

use crate::{
    Error, Game, Impartial, Limits, Nimber, Result, Score,
    engine::{Budget, Memo, Walker},
    negamax::Step,
    sprague_grundy::normal_options,
};

/// Moves that may be searched to solve the positions of one random game, and those near the start.
const PLAYOUT_ALLOWANCE: u64 = 30_000;
const START_ALLOWANCE: u64 = 4_000_000;

/// How much of a game a conformance check has examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The positions that it solved, and at which it checked every hint.
    pub solved: usize,
    /// The positions that were too large to solve, or lead to a cycle. There it compared
    /// [`Game::canonical`] with the first moves of the game tree, and checked no other hint.
    pub unsolved: usize,
}

/// Checks a game's hints against its bare rules, and that positions which are equal have the same
/// hash, moves, rewards and payoff, and that those which differ have different
/// [`position_bytes`](Game::position_bytes) and [numbers](Game::position_number).
///
/// It examines up to 20,000 positions nearest to `start` and those of 100 seeded random games, as
/// far as a search without hints can solve them quickly. A fault is an [`Error::Rules`] that
/// shows the first position at which it was found.
pub fn check_game<G: Game>(game: &G, start: &G::Position) -> Result<Coverage> {
    check_also(game, start, |_| Ok(()))
}

/// As [`check_game`], with one more check of each position that is small enough to solve.
pub fn check_also<G: Game>(
    game: &G,
    start: &G::Position,
    mut more: impl FnMut(&G::Position) -> Result<()>,
) -> Result<Coverage> {
    check(game, start, |_, position| Ok(more(position)?))
}

/// Checks all that [`check_game`] does, and also [`Impartial::split`] and the rules of normal play.
pub fn check_impartial<G: Impartial>(game: &G, start: &G::Position) -> Result<Coverage> {
    check(game, start, |oracle, position| {
        normal_options(game, position).try_for_each(|option| option.map(drop))?;
        let whole = oracle.truth(position)?.nimber;
        let parts: Vec<_> = game.split(position.clone()).into_iter().collect();
        let mut sum = Nimber::ZERO;
        for part in &parts {
            sum += oracle.truth(part)?.nimber;
        }
        let reason = || format!("`split` gives {parts:?}, with nimber {sum} instead of {whole}");
        require(sum == whole, reason, position)
    })
}

/// Why the examination of a position ended early.
enum Stop {
    Fault(Error),
    /// It is too large to solve, or leads to a cycle.
    Unsolved,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Cycle { .. }) { Self::Unsolved } else { Self::Fault(error) }
    }
}

fn require(
    holds: bool,
    reason: impl FnOnce() -> String,
    position: &impl std::fmt::Debug,
) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Error::rules(reason(), position).into()) }
}

fn false_twin<P: std::fmt::Debug>(position: &P, twin: &P) -> Error {
    Error::rules(format!("`canonical` gives {twin:?}, which has a different game tree"), position)
}

/// Solves positions without hints, while its allowance lasts.
struct Oracle<'a, G: Game> {
    walker: Walker<'a, BareRules<'a, G>>,
    allowance: u64,
}

impl<G: Game> Oracle<'_, G> {
    fn truth(&mut self, position: &G::Position) -> Result<Truth, Stop> {
        self.walker.value_within(position, &mut self.allowance)?.ok_or(Stop::Unsolved)
    }
}

fn check<G: Game>(
    game: &G,
    start: &G::Position,
    mut more: impl FnMut(&mut Oracle<G>, &G::Position) -> Result<(), Stop>,
) -> Result<Coverage> {
    let runs = sample::runs(game, start);
    let sample: Vec<_> = runs.iter().flatten().collect();
    keys::check(game, &sample)?;
    names::check(game, &sample)?;
    check_scoring(game, &sample)?;

    let rules = BareRules(game);
    let budget = Budget::new(&Limits::new());
    let mut memo = Memo::default();
    let walker = Walker::new(&rules, memo.exclusive(budget.memory()), &budget);
    let mut oracle = Oracle { walker, allowance: 0 };
    let mut solved = HashSet::new();
    for (number, run) in runs.iter().enumerate() {
        let near_start = number + 1 == runs.len();
        oracle.allowance = if near_start { START_ALLOWANCE } else { PLAYOUT_ALLOWANCE };
        for position in run.iter().rev() {
            if solved.contains(position) {
                continue;
            }
            match check_hints(game, &mut oracle, position)
                .and_then(|()| more(&mut oracle, position))
            {
                Ok(()) => drop(solved.insert(position)),
                Err(Stop::Unsolved) => {}
                Err(Stop::Fault(error)) => return Err(error),
            }
        }
    }
    let solved_count = solved.len();
    let unsolved: Vec<_> = sample.into_iter().filter(|position| solved.insert(position)).collect();
    horizon::check_canonical(game, &unsolved)?;
    Ok(Coverage { solved: solved_count, unsolved: unsolved.len() })
}

fn check_hints<G: Game>(
    game: &G,
    oracle: &mut Oracle<G>,
    position: &G::Position,
) -> Result<(), Stop> {
    let Truth { value, tree, .. } = oracle.truth(position)?;
    check_moves_left(game, oracle, position, value)?;

    let twin = game.canonical(position.clone());
    if oracle.truth(&twin)?.tree != tree {
        return Err(false_twin(position, &twin).into());
    }

    let bounds = game.bounds(position);
    let reason = || format!("`bounds` gives {bounds:?}, but the value is {value}");
    require(bounds.contains(&value), reason, position)?;
    if bounds.start() == bounds.end() {
        return Ok(());
    }

    let candidates: Vec<_> = game.candidates(position).into_iter().collect();
    if candidates.is_empty() {
        return Ok(());
    }
    let moves: Vec<_> = game.moves(position).into_iter().collect();
    let names: HashSet<_> = moves.iter().map(|mv| format!("{mv:?}")).collect();
    let mut optimal = false;
    for mv in &candidates {
        // Moves have no `Eq`, and to play one that is not legal might panic.
        let reason = || format!("`candidates` gives {mv:?}, which is not among `moves`");
        require(names.contains(&format!("{mv:?}")), reason, position)?;
        let next = oracle.truth(&game.play(position, mv))?.value;
        optimal |= Step::of(game, position, mv).value(next)? == value;
    }
    let reason =
        || format!("`candidates` gives {candidates:?}, none of which has the value {value}");
    require(optimal, reason, position)
}

/// The hint must be 0 at an end, and fall by 1 with each optimal move.
fn check_moves_left<G: Game>(
    game: &G,
    oracle: &mut Oracle<G>,
    position: &G::Position,
    value: Score,
) -> Result<(), Stop> {
    let Some(left) = game.moves_left(position, value) else { return Ok(()) };
    let moves: Vec<_> = game.moves(position).into_iter().collect();
    let reason = || format!("`moves_left` gives {left}, but there are {} moves", moves.len());
    require(moves.is_empty() == (left == 0), reason, position)?;
    for mv in &moves {
        let next = game.play(position, mv);
        let next_value = oracle.truth(&next)?.value;
        if Step::of(game, position, mv).value(next_value)? == value
            && let Some(later) = game.moves_left(&next, next_value)
        {
            let reason = || format!("`moves_left` gives {left}, and {later} after {mv:?}");
            require(later == left - 1, reason, position)?;
        }
    }
    Ok(())
}

/// A game with rewards that always ends on -1 has almost surely forgotten `payoff`.
fn check_scoring<G: Game>(game: &G, sample: &[&G::Position]) -> Result<()> {
    let rewarded =
        |position| game.moves(position).into_iter().any(|mv| game.reward(position, &mv) != 0);
    let mut ends = sample.iter().filter(|end| game.moves(end).into_iter().next().is_none());
    if let Some(end) = ends.clone().next()
        && ends.all(|end| game.payoff(end) == -1)
        && sample.iter().copied().any(rewarded)
    {
        let reason = "moves have rewards, but `payoff` is always -1, which is its default";
        return Err(Error::rules(reason, end));
    }
    Ok(())
}
