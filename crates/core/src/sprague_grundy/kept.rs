//! How [`SpragueGrundy`] uses a checkpoint.

use std::{iter::zip, path::Path};

use super::{SpragueGrundy, possible::Possible};
use crate::{
    Impartial, Kept, Nimber, Result,
    engine::Budget,
    store::{Fact, Known, Solves, Start, Store},
};

impl<G: Impartial> SpragueGrundy<G> {
    /// Keeps what it solves in a file from now on, and takes up what the file already has, as
    /// [`Negamax::checkpoint`](crate::Negamax::checkpoint) does. A [`table`](Self::table) is not kept.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>, start: &G::Position) -> Result<Kept> {
        self.checkpoint_from(path.as_ref(), Start { text: "", read: &|_| Ok(start.clone()) })
    }

    #[doc(hidden)]
    pub fn checkpoint_from(&mut self, path: &Path, start: Start<G::Position>) -> Result<Kept> {
        let (store, kept) = Store::open(path, Solves::Nimbers, &self.game, start, &self.limits)?;
        self.searches.store = Some(store);
        Ok(kept)
    }

    /// Writes what is left to the checkpoint, and unlocks it.
    #[doc(hidden)]
    pub fn close_checkpoint(&mut self) {
        self.searches.store = None;
    }

    /// The nimbers of canonical parts, with the help of the checkpoint if there is one. A part with a
    /// suspected nimber may get `None` if it has another.
    pub(super) fn nimbers_of_parts(
        &mut self,
        parts: &[G::Position],
        suspected: Option<Nimber>,
        budget: &Budget,
    ) -> Result<Vec<Option<Nimber>>> {
        let Self { game, searches, .. } = self;
        let (Some(store), Some(first)) = (&mut searches.store, parts.first()) else {
            return searches.nimbers(game, parts, suspected, budget);
        };
        let budget = &store.begin(game, first, budget)?;
        let kept = Vec::from_iter(parts.iter().map(|it| answer(store.known(game, it), suspected)));
        let open = zip(parts, &kept).filter(|(_, answer)| answer.is_none());
        let open = Vec::from_iter(open.map(|(part, _)| part.clone()));
        let found = searches.nimbers(game, &open, suspected, budget)?;
        if let Some(store) = &mut searches.store {
            for (part, &nimber) in zip(&open, &found) {
                if let Some(fact) = fact(nimber, suspected) {
                    store.keep_answer(game, part, fact);
                }
            }
        }
        let mut found = found.into_iter();
        Ok(kept.into_iter().filter_map(|answer| answer.or_else(|| found.next())).collect())
    }
}

/// The answer for a part, if what is known gives it.
fn answer(known: Known, suspected: Option<Nimber>) -> Option<Option<Nimber>> {
    let possible = Possible::from(known);
    let exact = known.exact().and_then(|nimber| nimber.try_into().ok()).or(possible.exact());
    match exact {
        Some(nimber) => Some(Some(nimber.into())),
        None => suspected.is_some_and(|nimber| !possible.allows(nimber.into())).then_some(None),
    }
}

/// What an answer says, if a fact can say it.
fn fact(answer: Option<Nimber>, suspected: Option<Nimber>) -> Option<Fact> {
    match answer {
        Some(nimber) => Some(Fact::Exactly(u32::from(nimber).into())),
        None => Some(Possible::ANY.without(suspected?.into()).into()),
    }
}
