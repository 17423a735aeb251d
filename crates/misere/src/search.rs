//! Canonical forms of game trees, by the engine's traversal.

use std::{fmt, hash};

use grundy_core::{
    Impartial, Result,
    engine::{Budget, Needs, Recurrence},
};

use crate::arena::{Arena, Id};

/// The forms may take the memory divided by this.
const FORMS_DIVISOR: usize = 2;

/// Makes forms within the limits of one call.
#[derive(Clone, Copy)]
pub(crate) struct Maker<'a> {
    pub arena: &'a Arena,
    pub budget: &'a Budget,
}

impl Maker<'_> {
    pub fn game(self, options: impl Iterator<Item = Id>) -> Result<Id> {
        self.arena.game(options, self.budget.memory() / FORMS_DIVISOR)
    }
}

/// A game tree, whose forms are found from the leaves up.
pub(crate) trait Tree: Sync {
    type Key: Clone + Eq + hash::Hash + fmt::Debug + Send + Sync;

    fn options(&self, key: &Self::Key, visit: impl FnMut(Self::Key));

    /// Its form, if that needs no search.
    fn evident(_: &Self::Key) -> Option<Id> {
        None
    }

    fn owned_bytes(&self, _: &Self::Key) -> usize {
        0
    }
}

pub(crate) struct Positions<'a, G>(pub &'a G);

impl<G: Impartial> Tree for Positions<'_, G> {
    type Key = G::Position;

    fn options(&self, position: &G::Position, visit: impl FnMut(G::Position)) {
        let Self(game) = self;
        game.moves(position)
            .into_iter()
            .map(|mv| game.canonical(game.play(position, &mv)))
            .for_each(visit);
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.owned_bytes(position)
    }
}

/// Sums of two forms, the older first.
pub(crate) struct Pairs<'a>(pub &'a Arena);

pub(crate) fn sorted(a: Id, b: Id) -> [Id; 2] {
    [a.min(b), a.max(b)]
}

impl Tree for Pairs<'_> {
    type Key = [Id; 2];

    fn options(&self, &[a, b]: &[Id; 2], mut visit: impl FnMut([Id; 2])) {
        for (moved, other) in [(a, b), (b, a)] {
            self.0.node(moved).options.iter().for_each(|&option| visit(sorted(option, other)));
        }
    }

    fn evident(&[a, b]: &[Id; 2]) -> Option<Id> {
        (a == 0).then_some(b)
    }
}

pub(crate) struct Search<'a, T> {
    pub tree: T,
    pub maker: Maker<'a>,
}

impl<T: Tree> Recurrence for Search<'_, T> {
    type Key = T::Key;
    type Edge = ();
    type Value = Id;

    fn list(&self, key: &T::Key, needs: &mut Needs<Self>) -> Result<()> {
        self.tree.options(key, |option| match T::evident(&option) {
            Some(id) => needs.known((), id),
            None => needs.position((), option),
        });
        Ok(())
    }

    fn combine(&self, _: &T::Key, found: &[((), Id)]) -> Result<Id> {
        self.maker.game(found.iter().map(|found| found.1))
    }

    fn owned_bytes(&self, key: &T::Key) -> usize {
        self.tree.owned_bytes(key)
    }
}
