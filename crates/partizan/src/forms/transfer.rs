//! Values across stores: copying one, finding one, and hashing one.
//!
//! An [`Id`] means nothing in another arena. But equal games have the same canonical form, and a
//! form is a [`Nus`] or else is fixed by its options. So each job here visits the
//! positions of a value, options first, and translates each from the translations of its options.
//! Nothing is simplified or compared, and the stack of the walk is on the heap.

use std::{
    convert::Infallible,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ptr,
};

use grundy_core::Result;
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Arena, Calculator, Id, Nus};
use crate::Side;

/// What a copy needs for each position while it runs: an entry in a table and one on a stack,
/// each of which may have just doubled.
const BYTES_PER_POSITION: usize = 64;

/// A position, with its options already translated.
enum Shape<T> {
    Nus(Nus),
    /// Left's and Right's, each sorted.
    Options([SmallVec<[T; 16]>; 2]),
}

impl Arena {
    /// The form here that equals the form `id` of `source`, if there is one. It stores nothing.
    pub fn find_equal(&self, source: &Self, id: Id) -> Option<Id> {
        if ptr::eq(self, source) {
            return Some(id);
        }
        let find = |shape| match shape {
            Shape::Nus(nus) => self.find_nus(nus).ok_or(()),
            Shape::Options(options) => self.find(&options).ok_or(()),
        };
        source.translate(id, find).ok()
    }

    /// A hash of the game, which is the same in every arena.
    pub fn fingerprint(&self, id: Id) -> u64 {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let Ok(fingerprint) = self.translate::<u64, Infallible>(id, |shape| match shape {
            Shape::Nus(nus) => Ok(hasher.hash_one(nus)),
            Shape::Options(options) => Ok(hasher.hash_one(options)),
        });
        fingerprint
    }

    /// Calls `visit` once for each position of `root`, options first, until it fails.
    fn translate<T: Copy + Ord, E>(
        &self,
        root: Id,
        mut visit: impl FnMut(Shape<T>) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let unvisited = |id| self.form(id).stored_options().iter();
        let mut translated = HashMap::new();
        let mut path = vec![(root, unvisited(root))];
        while let Some((id, options)) = path.last_mut() {
            if let Some(&option) = options.find(|&option| !translated.contains_key(option)) {
                path.push((option, unvisited(option)));
            } else {
                let translation = visit(self.shape(*id, &translated))?;
                translated.insert(*id, translation);
                path.pop();
            }
        }
        Ok(translated[&root])
    }

    fn shape<T: Copy + Ord>(&self, id: Id, translated: &HashMap<Id, T>) -> Shape<T> {
        let form = self.form(id);
        if let Some(nus) = form.nus {
            return Shape::Nus(nus);
        }
        Shape::Options(Side::BOTH.map(|side| {
            let options = form.options(side).unwrap_or_default();
            let mut options = SmallVec::from_iter(options.iter().map(|id| translated[id]));
            options.sort_unstable();
            options
        }))
    }
}

impl Calculator<'_> {
    /// The form `id` of `source`, which may be any arena, as a form of this one.
    pub fn import(&mut self, source: &Arena, id: Id) -> Result<Id> {
        if ptr::eq(self.arena, source) {
            return Ok(id);
        }
        // Sums with a wide form are quick only if it is known to be a simpler game and a star, so
        // it is built that way here too.
        let starred = source.idle_caches().find_map(|cache| cache.starred.get(&id).copied());
        match starred {
            Some((game, star)) => {
                let game = self.deeper(|this| this.import(source, game))?;
                self.plus_star(game, star)
            }
            None => self.copy_positions(source, id),
        }
    }

    fn copy_positions(&mut self, source: &Arena, id: Id) -> Result<Id> {
        let mut lease = self.arena.ledger.lease();
        source.translate(id, |shape| {
            lease.grow(BYTES_PER_POSITION, self.budget, || {
                "a value from another store has too many positions".into()
            })?;
            match shape {
                Shape::Nus(nus) => {
                    self.tick(1)?;
                    self.nus(nus)
                }
                Shape::Options(options) => {
                    self.tick(options[0].len() + options[1].len())?;
                    self.canonical(options)
                }
            }
        })
    }
}
