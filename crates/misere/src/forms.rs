//! The misère canonical form of any impartial game.

use std::{
    fmt, hash, mem, ptr,
    sync::{Mutex, PoisonError},
};

use grundy_core::{
    Error, Impartial, Limits, Outcome, Result,
    engine::{Budget, Memo, evaluate},
};

use crate::{
    Genus,
    arena::{Arena, Id},
    search::{Maker, Pairs, Positions, Search, Tree, sorted},
};

/// The positions of a search, and the sums that are remembered, may each take the memory divided by this.
const MEMO_DIVISOR: usize = 4;

/// Holds misère canonical forms, each once. Dropping it frees them all, and threads can share it.
///
/// ```
/// use grundy_misere::Forms;
///
/// let forms = Forms::new();
/// let (one, two) = (forms.nim(1)?, forms.nim(2)?);
/// assert_eq!(one.plus(two)?, forms.nim(3)?);
/// assert_eq!(two.plus(two)?.to_string(), "{*2,*3}");
/// assert_eq!(two.plus(two)?.genus().to_string(), "0^02");
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub struct Forms {
    arena: Arena,
    limits: Limits,
    sums: Mutex<Memo<[Id; 2], Id>>,
}

grundy_core::debug_limits!(Forms);

impl Default for Forms {
    fn default() -> Self {
        Self::new()
    }
}

/// A misère canonical form. Two of one [`Forms`] are equal just if either can replace the other in any
/// sum of impartial games in misère play. To combine those of two is an [`Error::Input`].
///
/// It prints as `0`, `*`, `*2` and so on if it is a Nim heap, and otherwise as its options in braces, or
/// past a few thousand characters as `too long to print`.
#[derive(Clone, Copy)]
pub struct Form<'s> {
    forms: &'s Forms,
    id: Id,
}

impl Forms {
    /// A store with only the empty game.
    pub fn new() -> Self {
        Self { arena: Arena::new(), limits: Limits::new(), sums: Mutex::default() }
    }

    grundy_core::limit_builders!();

    /// The form of a position, on all threads. It does not use [`Impartial::split`], which need hold
    /// only in normal play. For a true sum it is quicker to add the forms of the parts.
    pub fn of<G: Impartial>(&self, game: &G, position: &G::Position) -> Result<Form<'_>> {
        let root = game.canonical(position.clone());
        self.search(Positions(game), &mut Memo::default(), root)
    }

    /// The form of a Nim heap.
    pub fn nim(&self, heap: u32) -> Result<Form<'_>> {
        self.make(|maker| {
            let mut smaller = Vec::new();
            for _ in 0..heap {
                maker.budget.check()?;
                smaller.push(maker.game(smaller.iter().copied())?);
            }
            maker.game(smaller.into_iter())
        })
    }

    /// The form of the game with these options.
    pub fn game(&self, options: &[Form]) -> Result<Form<'_>> {
        let options =
            options.iter().map(|option| option.id_in(self)).collect::<Result<Vec<_>>>()?;
        self.make(|maker| maker.game(options.into_iter()))
    }

    fn make(&self, work: impl FnOnce(Maker) -> Result<Id>) -> Result<Form<'_>> {
        let budget = Budget::new(&self.limits);
        let id = work(Maker { arena: &self.arena, budget: &budget });
        Ok(Form { forms: self, id: id.map_err(|error| budget.with_whole_limit(error))? })
    }

    fn search<T: Tree>(
        &self,
        tree: T,
        memo: &mut Memo<T::Key, Id>,
        root: T::Key,
    ) -> Result<Form<'_>> {
        self.make(|maker| {
            let share = maker.budget.with_memory(maker.budget.memory() / MEMO_DIVISOR);
            Ok(evaluate(&Search { tree, maker }, memo, &[root], &share)?[0])
        })
    }
}

impl<'s> Form<'s> {
    fn id_in(self, forms: &Forms) -> Result<Id> {
        let foreign = || Error::input("the misère forms belong to different stores");
        ptr::eq(self.forms, forms).then_some(self.id).ok_or_else(foreign)
    }

    /// The sum of two games.
    pub fn plus(self, other: Form) -> Result<Self> {
        let Self { forms, id } = self;
        let pair = sorted(id, other.id_in(forms)?);
        // No lock is held during the search, whose threads may be given another caller's work.
        let kept = || forms.sums.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sums = mem::take(&mut *kept());
        let sum = forms.search(Pairs(&forms.arena), &mut sums, pair)?;
        *kept() = sums;
        Ok(sum)
    }

    /// The canonical options, in no particular order.
    pub fn options(self) -> Vec<Self> {
        self.forms.arena.node(self.id).options.iter().map(|&id| Self { id, ..self }).collect()
    }

    /// The result for the player to move, in misère play.
    pub fn outcome(self) -> Outcome {
        if self.genus().misere()[0] == 0 { Outcome::Loss } else { Outcome::Win }
    }

    /// Its genus.
    pub fn genus(self) -> Genus {
        self.forms.arena.genera.get(self.forms.arena.node(self.id).genus)
    }

    /// Whether it and every form that play can reach have the genus of a position of Nim. A sum of tame
    /// games is played as misère Nim is.
    pub fn is_tame(self) -> bool {
        self.forms.arena.node(self.id).is_tame
    }

    /// The height of its game tree.
    pub fn birthday(self) -> u64 {
        self.forms.arena.node(self.id).birthday.into()
    }
}

impl PartialEq for Form<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && ptr::eq(self.forms, other.forms)
    }
}

impl Eq for Form<'_> {}

impl hash::Hash for Form<'_> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Form<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.forms.arena.text(self.id).as_deref().unwrap_or("too long to print"))
    }
}

impl fmt::Debug for Form<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
