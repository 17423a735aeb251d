//! The nimbers of a whole game in an array, a layer at a time.
//!
//! Every move leads to an earlier layer, so the positions of one layer depend only on what is already
//! in the array. Threads fill pieces of the layer side by side, with no memo and no lock.

use super::normal_options;
use crate::{
    Error, Impartial, Layered, Limits, Nimber, Result,
    engine::{Budget, Meter},
};

/// Positions in one parallel task: enough to outweigh handing it to another thread.
const TASK: usize = 64;

pub(super) fn table<G: Impartial + Layered>(game: &G, limits: &Limits) -> Result<Vec<Nimber>> {
    let memory = Budget::new(limits).memory();
    let most = memory / size_of::<Nimber>();
    let too_large = || Error::memory(memory, format!("a table of at most {most} positions fits"));
    let add = |total: usize, layer| total.checked_add(layer).filter(|&total| total <= most);
    let total = game.layers().into_iter().try_fold(0, add).ok_or_else(too_large)?;
    let mut table = Vec::new();
    table.try_reserve_exact(total).map_err(|_| too_large())?;

    let budget = Budget::new(limits).expecting(total as u64);
    budget.install(|| {
        for size in game.layers() {
            let start = table.len();
            table.resize(start + size, Nimber::ZERO);
            let (earlier, layer) = table.split_at_mut(start);
            let task = |(number, out)| fill(game, earlier, start + number * TASK, out, &budget);
            budget.share_out(layer.chunks_mut(TASK).enumerate(), task)?;
        }
        Ok(table)
    })
}

/// Writes the nimbers of the positions from `first` on.
fn fill<G: Impartial + Layered>(
    game: &G,
    earlier: &[Nimber],
    first: usize,
    out: &mut [Nimber],
    budget: &Budget,
) -> Result<()> {
    let mut options = Vec::new();
    let mut meter = Meter::new(budget);
    for (index, nimber) in (first..).zip(out) {
        let position = game.position(index);
        if game.index(&position) != index {
            let reason = format!("`index` does not undo `position({index})`");
            return Err(Error::rules(reason, &position));
        }
        let known = |part: G::Position| {
            earlier.get(game.index(&part)).copied().ok_or_else(|| {
                Error::rules(format!("a move leads to {part:?}, in no earlier layer"), &position)
            })
        };
        for option in normal_options(game, &position) {
            options.push(game.split(option?).into_iter().map(known).sum::<Result<_>>()?);
        }
        meter.node(options.len())?;
        *nimber = Nimber::mex(options.drain(..));
    }
    Ok(())
}
