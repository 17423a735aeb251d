//! Different positions must have different bytes, or a checkpoint gives one the value of another.

use hashbrown::HashMap;

use crate::{Error, Game, Result};

/// The options of the sample that are checked with it.
const OPTIONS: usize = 200_000;

/// A game that gives no bytes for any position passes. One that gives them must do so for all.
pub(super) fn check<G: Game>(game: &G, sample: &[&G::Position]) -> Result<()> {
    if sample.iter().all(|position| game.position_bytes(position).is_none()) {
        return Ok(());
    }
    let options = sample
        .iter()
        .flat_map(|position| game.moves(position).into_iter().map(|mv| game.play(position, &mv)));
    let mut owners = HashMap::new();
    for reached in sample.iter().map(|&position| position.clone()).chain(options.take(OPTIONS)) {
        for position in [game.canonical(reached.clone()), reached] {
            let Some(bytes) = game.position_bytes(&position) else {
                let reason = "`position_bytes` gives bytes for other positions, but none";
                return Err(Error::rules(reason, &position));
            };
            let owner = owners.entry(bytes).or_insert_with(|| position.clone());
            if *owner != position {
                let reason = format!("`position_bytes` gives {owner:?} the same bytes");
                return Err(Error::rules(reason, &position));
            }
        }
    }
    Ok(())
}
