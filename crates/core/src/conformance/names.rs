//! Different positions must have different bytes and different numbers, or a checkpoint or an array
//! gives one the value of another.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::{Error, Game, Result};

/// The options of the sample that are checked with it.
const OPTIONS: usize = 200_000;

/// A game need give neither. One that gives bytes for some position, or a count, must name them all.
pub(super) fn check<G: Game>(game: &G, sample: &[&G::Position]) -> Result<()> {
    if sample.iter().any(|position| game.position_bytes(position).is_some()) {
        check_distinct(game, sample, ["position_bytes", "bytes"], |position| {
            let reason = "`position_bytes` gives bytes for other positions, but none";
            game.position_bytes(position).ok_or_else(|| Error::rules(reason, position))
        })?;
    }
    if let Some(count) = game.position_count() {
        check_distinct(game, sample, ["position_number", "number"], |position| {
            let number = game.position_number(position);
            number
                .filter(|&it| it < count)
                .ok_or_else(|| Error::misnumbered(number, count, position))
        })?;
    } else if let Some(numbered) = sample.iter().find(|it| game.position_number(it).is_some()) {
        let reason = "`position_number` gives a number, but `position_count` gives no count";
        return Err(Error::rules(reason, numbered));
    }
    Ok(())
}

fn check_distinct<G: Game, Name: Eq + Hash>(
    game: &G,
    sample: &[&G::Position],
    [method, noun]: [&str; 2],
    name: impl Fn(&G::Position) -> Result<Name>,
) -> Result<()> {
    let options = sample
        .iter()
        .flat_map(|position| game.moves(position).into_iter().map(|mv| game.play(position, &mv)));
    let mut owners = HashMap::new();
    for reached in sample.iter().map(|&position| position.clone()).chain(options.take(OPTIONS)) {
        for position in [game.canonical(reached.clone()), reached] {
            let owner = owners.entry(name(&position)?).or_insert_with(|| position.clone());
            if *owner != position {
                let reason = format!("`{method}` gives {owner:?} the same {noun}");
                return Err(Error::rules(reason, &position));
            }
        }
    }
    Ok(())
}
