//! The options of a part as pruning holds them: split, looked up, and put in order.

use crate::{
    Impartial,
    engine::{TableView, hash},
    sprague_grundy::possible::Possible,
};

/// Difficulty is counted in this many steps to a move, so that it can be sorted as an integer.
const STEPS_A_MOVE: u32 = 8;

/// The greatest difficulty of a small part. Small parts are so popular that threads would queue for
/// their buckets, so each thread keeps its own copies.
const SMALL: u32 = 8 * STEPS_A_MOVE;

/// The room for those copies. More would fall out of the processor's cache.
const SMALL_SLOTS: usize = 1 << 13;

/// How much harder a part counts if nothing is known of it. One that has been met before has some
/// of its search in the table, but preferring it by more would pass over truly easy options.
const UNFAMILIAR: u32 = 3 * STEPS_A_MOVE / 2;

pub(super) type Table<'a, P> = TableView<'a, P, Possible>;

/// A canonical position that is not split further.
pub(super) struct Part<P> {
    pub position: P,
    pub hash: u64,
    pub known: Possible,
    /// [`Impartial::difficulty`], in steps.
    difficulty: u32,
}

impl<P: Clone + Eq + std::hash::Hash> Part<P> {
    pub fn root(position: P) -> Self {
        Self { hash: hash(&position), position, known: Possible::ANY, difficulty: u32::MAX }
    }

    /// A part of an option. It will soon be looked up, so its bucket is prefetched.
    #[inline(always)]
    pub fn new(game: &impl Impartial<Position = P>, position: P, table: &Table<P>) -> Self {
        let position = game.canonical(position);
        let hash = hash(&position);
        let difficulty = (STEPS_A_MOVE as f32 * game.difficulty(&position)) as u32;
        if difficulty > SMALL {
            table.prefetch(hash);
        }
        Self { position, hash, known: Possible::ANY, difficulty }
    }

    /// Adds what the table or this thread's copies know to what the part knows, and returns that.
    #[inline(always)]
    pub fn recall(&mut self, small: &mut SmallParts<P>, table: &mut Table<P>) -> Possible {
        let slot = small.0.get_mut(self.hash as usize % SMALL_SLOTS);
        match slot.filter(|_| self.difficulty <= SMALL) {
            Some(Some((copy, exact))) if *copy == self.position => self.known = *exact,
            slot => {
                let stored = table.get(self.hash, &self.position);
                self.known = self.known.and(stored.unwrap_or(Possible::ANY));
                if let Some(slot) = slot.filter(|_| self.known.exact().is_some()) {
                    *slot = Some((self.position.clone(), self.known));
                }
            }
        }
        self.known
    }
}

/// One thread's copies of small parts whose nimbers are known.
pub(super) struct SmallParts<P>(Vec<Option<(P, Possible)>>);

impl<P: Clone> SmallParts<P> {
    /// It has no room until the first tick, since a very short search would not repay it.
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn make_room(&mut self) {
        self.0.resize(SMALL_SLOTS, None);
    }
}

/// An option. Its parts of unknown nimber are `first..end` on the stack, which
/// [`put_in_order`] sorts with the hardest first.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub first: usize,
    pub end: usize,
    /// The sum of the nimbers of its other parts.
    pub sum: u32,
    /// Its place in the order of trial, lowest first.
    rank: u32,
    /// Whether it has been put off once, because another thread was busy with it.
    pub deferred: bool,
}

impl Choice {
    #[inline(always)]
    pub fn new(first: usize, end: usize) -> Self {
        Self { first, end, sum: 0, rank: 0, deferred: false }
    }

    /// Its nimber, if no part is unknown.
    #[inline(always)]
    pub fn nimber(&self) -> Option<u32> {
        (self.first == self.end).then_some(self.sum)
    }

    /// Takes in the nimber of the last of its unknown parts.
    #[inline(always)]
    pub fn resolve_last(&mut self, nimber: u32) {
        debug_assert!(self.first < self.end);
        self.sum ^= nimber;
        self.end -= 1;
    }
}

/// Puts the hardest part of each choice first, and then the choices in order of that part.
#[inline(always)]
pub(super) fn put_in_order<P>(choices: &mut [Choice], parts: &mut [Part<P>]) {
    for choice in choices.iter_mut() {
        let parts = &mut parts[choice.first..choice.end];
        // An insertion sort: parts are few, and the library's sort is much code for each game.
        for unsorted in 1..parts.len() {
            let mut place = unsorted;
            while place > 0 && parts[place - 1].difficulty < parts[place].difficulty {
                parts.swap(place - 1, place);
                place -= 1;
            }
        }
        let unfamiliar = UNFAMILIAR * u32::from(parts[0].known == Possible::ANY);
        choice.rank = parts[0].difficulty.saturating_add(unfamiliar);
    }
    sort_by_rank(choices);
}

#[inline(never)]
fn sort_by_rank(choices: &mut [Choice]) {
    choices.sort_by_key(|choice| choice.rank);
}

/// Moves the first of `choices` to the end.
#[inline(never)]
pub(super) fn defer_first(choices: &mut [Choice]) {
    choices[0].deferred = true;
    choices.rotate_left(1);
}
