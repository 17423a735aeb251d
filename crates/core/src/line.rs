//! Following a solver's best moves to the end of a game.

use std::fmt::Debug;

use crate::{Error, Result};

/// The moves from `start` on. `advance` gives a position's move and where it leads, until the end.
///
/// A search that prunes may never meet a cycle that the line then follows. Brent's method finds it:
/// each position is compared with a landmark, which moves up whenever the line has doubled.
pub(crate) fn play_out<P: Clone + Eq + Debug, M>(
    start: &P,
    mut advance: impl FnMut(&P) -> Result<Option<(M, P)>>,
) -> Result<Vec<M>> {
    let mut line = Vec::new();
    let mut position = start.clone();
    let mut landmark = start.clone();
    while let Some((mv, next)) = advance(&position)? {
        line.push(mv);
        position = next;
        if position == landmark {
            return Err(Error::cycle(&position));
        }
        if line.len().is_power_of_two() {
            landmark = position.clone();
        }
    }
    Ok(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_runs_into_a_cycle_is_an_error() {
        let advance = |&place: &u32| Ok(Some(((), if place == 20 { 9 } else { place + 1 })));
        assert_eq!(play_out(&0, advance), Err(Error::cycle(&16)));
    }
}
