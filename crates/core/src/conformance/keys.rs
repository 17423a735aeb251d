//! Positions that are equal must have equal hashes and equal futures.
//!
//! A memo keeps one answer for all positions that are equal. So if `Eq` ignores a field that the
//! rules read, a solver gives one position the value of another. Such a fault shows only between
//! equal positions that were reached in different ways, so this collects pairs of those.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use super::horizon;
use crate::{Error, Game, Result, Score, negamax::Step};

/// Positions from each end of the sample that are compared in pairs without the help of `Hash`.
const PAIRED: usize = 1_500;

/// The moves that may be made in search of equal positions.
const MOVES: usize = 200_000;

/// Of the positions that are equal and also print alike, this many are kept.
const LOOKALIKES: usize = 2;

/// The moves that may be searched to compare whole trees: for pairs that print differently, which
/// have a field that `Eq` ignores, and for the rest, which might have one that `Debug` hides too.
const SUSPECT_ALLOWANCE: u64 = 1_500_000;
const OTHER_ALLOWANCE: u64 = 50_000;

pub(super) fn check<G: Game>(game: &G, sample: &[&G::Position]) -> Result<()> {
    check_hashes(sample)?;
    let (suspects, others) = equal_pairs(game, sample)?;
    for (pairs, allowance) in [(suspects, SUSPECT_ALLOWANCE), (others, OTHER_ALLOWANCE)] {
        if let Some((first, position)) = horizon::first_unlike(game, &pairs, allowance)? {
            return Err(false_equal(first, position, "later moves or scores differ"));
        }
    }
    Ok(())
}

fn false_equal<P: std::fmt::Debug>(first: &P, position: &P, difference: &str) -> Error {
    Error::rules(format!("`Eq` calls {first:?} the same position, but its {difference}"), position)
}

fn check_hashes<P: Eq + std::hash::Hash + std::fmt::Debug>(sample: &[&P]) -> Result<()> {
    let hasher = DefaultHashBuilder::default();
    let near_start = sample.iter().rposition(|&position| position == sample[0]).unwrap_or(0);
    let chosen = sample.iter().take(PAIRED).chain(sample[near_start..].iter().take(PAIRED));
    let mut distinct: Vec<(&P, u64)> = Vec::new();
    for &position in chosen {
        let hash = hasher.hash_one(position);
        match distinct.iter().find(|&&(other, _)| other == position) {
            None => distinct.push((position, hash)),
            Some(&(equal, its_hash)) if its_hash != hash => {
                let reason =
                    format!("`Hash` disagrees with `Eq`: the equal {equal:?} hashes otherwise");
                return Err(Error::rules(reason, position));
            }
            Some(_) => {}
        }
    }
    Ok(())
}

/// What the rules say of a position without looking ahead.
struct Surface {
    steps: Vec<Step>,
    payoff: Option<Score>,
}

impl Surface {
    fn of<G: Game>(game: &G, position: &G::Position) -> Self {
        let moves = game.moves(position).into_iter();
        let mut steps: Vec<_> = moves.map(|mv| Step::of(game, position, &mv)).collect();
        steps.sort_unstable_by_key(|step| (step.reward, step.again));
        Self { payoff: steps.is_empty().then(|| game.payoff(position)), steps }
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        if self.steps.len() != other.steps.len() {
            Some("moves differ")
        } else if self.steps != other.steps {
            Some("rewards or extra turns differ")
        } else {
            (self.payoff != other.payoff).then_some("payoff differs")
        }
    }
}

type Pairs<G> = Vec<(<G as Game>::Position, <G as Game>::Position)>;

/// Equal positions among the sample and its options: those that print differently, and some that
/// print alike. It fails at once on two whose surfaces differ.
fn equal_pairs<G: Game>(game: &G, sample: &[&G::Position]) -> Result<(Pairs<G>, Pairs<G>)> {
    let mut expanded = HashSet::new();
    let options = sample.iter().filter(|position| expanded.insert(format!("{position:?}")));
    let options = options
        .flat_map(|position| game.moves(position).into_iter().map(|mv| game.play(position, &mv)));
    let arrivals = sample.iter().map(|&position| position.clone()).chain(options.take(MOVES));

    // For the first of each set of equals: how often each printed form has been met.
    let mut met = HashMap::<G::Position, HashMap<String, usize>>::new();
    let mut suspects = Vec::new();
    let mut others = Vec::new();
    for position in arrivals {
        let text = format!("{position:?}");
        let Some((first, forms)) = met.get_key_value_mut(&position) else {
            met.insert(position, HashMap::from([(text, 1)]));
            continue;
        };
        let times = forms.entry(text).or_default();
        *times += 1;
        if *times > 1 + LOOKALIKES {
            continue;
        }
        if let Some(found) = Surface::of(game, first).difference(&Surface::of(game, &position)) {
            return Err(false_equal(first, &position, found));
        }
        if *times == 1 { &mut suspects } else { &mut others }.push((first.clone(), position));
    }
    Ok((suspects, others))
}
