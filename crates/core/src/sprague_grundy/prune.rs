//! Nimbers without visiting every option, after Lemoine and Viennot.
//!
//! The question is always whether a part's nimber is k. One option worth k shows that it is not, and
//! ends the search. In an option of several parts the small ones are valued outright, so that only
//! one question is put to the largest.
//!
//! Nimbers from [`Possible::LIMIT`] on are not told apart. A part that proves to have such a nimber
//! is valued by the full-width search, and pruning goes on around it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::{normal_options, sweep::Sweep};
use crate::{
    Impartial, Nimber, Result,
    engine::{
        Budget, CacheView, CycleWatch, Halt, Memo, Pace, SHARED_DEPTH, Searcher, Shift, StackBytes,
        Walker, hash, with_bit_instructions,
    },
};

/// The values that a nimber may still have, a bit each. The top bit stands for all from 31 on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Possible(u32);

impl Possible {
    const ANY: Self = Self(!0);
    /// The first nimber that this search cannot tell from larger ones.
    pub const LIMIT: u32 = 31;

    #[inline(always)]
    pub fn exact(self) -> Option<u32> {
        (self.0.is_power_of_two() && self.least() < Self::LIMIT).then(|| self.least())
    }

    #[inline(always)]
    fn least(self) -> u32 {
        self.0.trailing_zeros()
    }

    #[inline(always)]
    fn allows(self, nimber: u32) -> bool {
        self.0 >> nimber.min(Self::LIMIT) & 1 == 1
    }

    /// The nimber to ask about in order to learn if it is `wanted`. A large one cannot be asked
    /// about, but finding a small one refutes it. `None` means that only large ones are left.
    #[inline(always)]
    fn test_for(self, wanted: u32) -> Option<u32> {
        [wanted, self.least()].into_iter().find(|&nimber| nimber < Self::LIMIT)
    }

    /// Whether it is known if the nimber is this one.
    #[inline(always)]
    fn settles(self, nimber: u32) -> bool {
        !self.allows(nimber) || self.exact().is_some()
    }
}

/// A part whose nimber is wanted, or only whether it is `suspected`.
pub(super) struct Question<P> {
    pub part: P,
    suspected: Option<u32>,
    known: AtomicU32,
    given_up: AtomicBool,
}

impl<P> Question<P> {
    pub fn new(part: P, suspected: Option<u32>) -> Self {
        Self { part, suspected, known: Possible::ANY.0.into(), given_up: false.into() }
    }

    pub fn known(&self) -> Possible {
        Possible(self.known.load(Relaxed))
    }

    /// Leaves it to the full-width search.
    pub fn give_up(&self) {
        self.given_up.store(true, Relaxed);
    }

    pub fn is_given_up(&self) -> bool {
        self.given_up.load(Relaxed)
    }

    /// Whether the nimber is known not to be the one suspected.
    pub fn is_refuted(&self) -> bool {
        self.suspected.is_some_and(|nimber| !self.known().allows(nimber))
    }

    /// The next nimber to ask about, or `None` once pruning can tell no more that is wanted.
    pub fn next_test(&self) -> Option<u32> {
        let known = self.known();
        let wanted = self.suspected.unwrap_or(known.least());
        let open = !known.settles(wanted) && !self.is_given_up();
        known.test_for(wanted).filter(|_| open)
    }
}

struct Part<P> {
    position: P,
    hash: u64,
    known: Possible,
    /// [`Impartial::difficulty`], in eighths.
    difficulty: u32,
}

/// An option: its parts of unknown value, the hardest first, and the sum of the others.
#[derive(Clone, Copy)]
struct Choice {
    first: usize,
    end: usize,
    sum: u32,
    deferred: bool,
}

struct Frame {
    /// Its own place in `parts`.
    part: usize,
    /// The nimber that its parent asked about, and the one that it is looking for among its options.
    asked: u32,
    sought: u32,
    /// Its entries in `parts` and `choices` begin here, and the choice in hand.
    first_part: usize,
    first_choice: usize,
    cursor: usize,
    first_node: u64,
}

pub(super) struct Prune<'a, G: Impartial> {
    game: &'a G,
    questions: &'a [Question<G::Position>],
    pace: Pace,
    frames: Vec<Frame>,
    choices: Vec<Choice>,
    parts: Vec<Part<G::Position>>,
    /// This thread's copies of small parts, which are too popular to share a lock over.
    small: Vec<Option<(G::Position, Possible)>>,
    marked: usize,
    cycles: CycleWatch,
    stack_bytes: StackBytes<'a>,
    /// The memo of the full-width search.
    nimbers: &'a Memo<G::Position, Nimber>,
    budget: &'a Budget,
}

type Cache<'a, G> = CacheView<'a, <G as crate::Game>::Position, Possible>;

/// The size of `small`, and the greatest difficulty of a part that is kept there.
const SMALL_SLOTS: usize = 1 << 13;
const SMALL: u32 = 8 * 8;

/// How much easier a part counts if it has been met before, and so has some of its search cached.
const FAMILIAR: u32 = 12;

/// The options that are made before any of them is looked up.
const LOOKAHEAD: usize = 4;

impl<'a, G: Impartial> Prune<'a, G> {
    pub fn new(
        game: &'a G,
        questions: &'a [Question<G::Position>],
        nimbers: &'a Memo<G::Position, Nimber>,
        budget: &'a Budget,
    ) -> Self {
        let (pace, cycles) = (Pace::default(), CycleWatch::new());
        Self {
            game,
            questions,
            pace,
            frames: vec![],
            choices: vec![],
            parts: vec![],
            small: vec![],
            marked: 0,
            cycles,
            stack_bytes: StackBytes::new(budget),
            nimbers,
            budget,
        }
    }

    /// Adds what the memos know to a part.
    #[inline(always)]
    fn recall(&mut self, part: usize, cache: &mut Cache<G>) -> Possible {
        let Part { position, hash, known, difficulty } = &mut self.parts[part];
        let slot =
            self.small.get_mut(*hash as usize % SMALL_SLOTS).filter(|_| *difficulty <= SMALL);
        match slot {
            Some(Some((copy, exact))) if copy == position => *known = *exact,
            slot => {
                known.0 &= cache.get(*hash, position).map_or(!0, |stored| stored.0);
                if let Some(slot) = slot.filter(|_| known.exact().is_some()) {
                    *slot = Some((position.clone(), *known));
                }
            }
        }
        *known
    }

    /// Pushes a frame for a part, with its options ordered by their hardest unknown part.
    #[inline(always)]
    fn open(&mut self, part: usize, asked: u32, cache: &mut Cache<G>) -> Result<bool, Halt> {
        debug_assert!(asked < Possible::LIMIT);
        let (game, position) = (self.game, self.parts[part].position.clone());
        let (first_part, first_choice) = (self.parts.len(), self.choices.len());
        let (mut options, mut unseen, mut kept) = (0, !0_u32, first_choice);
        // Options are looked up a few at a time: late enough for the prefetch, and soon enough that
        // one with the value sought saves making the rest.
        let mut rest = normal_options(game, &position);
        let complete = loop {
            let mut listed = 0;
            while listed < LOOKAHEAD
                && let Some(option) = rest.next()
            {
                let first = self.parts.len();
                for position in game.split(option?) {
                    let position = game.canonical(position);
                    let hash = hash(&position);
                    let difficulty = (8.0 * game.difficulty(&position)) as u32;
                    if difficulty > SMALL {
                        cache.prefetch(hash);
                    }
                    self.parts.push(Part { position, hash, known: Possible::ANY, difficulty });
                }
                self.choices.push(Choice { first, end: self.parts.len(), sum: 0, deferred: false });
                listed += 1;
            }
            let new = kept..self.choices.len();
            for index in new {
                let mut choice = self.choices[index];
                for part in (choice.first..choice.end).rev() {
                    if let Some(nimber) = self.recall(part, cache).exact() {
                        (choice.sum, choice.end) = (choice.sum ^ nimber, choice.end - 1);
                        self.parts.swap(part, choice.end);
                    }
                }
                if choice.first < choice.end {
                    self.choices[kept] = choice;
                    kept += 1;
                } else if choice.sum < Possible::LIMIT {
                    unseen &= !(1 << choice.sum);
                }
            }
            self.choices.truncate(kept);
            options += listed;
            if listed < LOOKAHEAD || !Possible(unseen).allows(asked) {
                break listed < LOOKAHEAD;
            }
        };
        // Each option that is still unknown can take at most one more value away from the mex.
        let beyond =
            (first_choice..=kept).take(32).fold(unseen, |rest, _| rest & rest.wrapping_sub(1));
        let repeat = self.parts[part].known != Possible::ANY;
        self.parts[part].known.0 &= if complete { unseen & !beyond } else { unseen };

        if !self.parts[part].known.settles(asked) {
            let (choices, parts) = (&mut self.choices[first_choice..], &mut self.parts);
            for choice in choices.iter().filter(|choice| choice.end - choice.first > 1) {
                parts[choice.first..choice.end].sort_by_key(|part| !part.difficulty);
            }
            choices.sort_by_key(|choice| {
                let Part { known, difficulty, .. } = parts[choice.first];
                difficulty.saturating_add(FAMILIAR * u32::from(known == Possible::ANY))
            });
        }
        let first_node = self.pace.nodes;
        self.frames.push(Frame {
            part,
            asked,
            sought: asked,
            first_part,
            first_choice,
            cursor: first_choice,
            first_node,
        });
        Ok(self.pace.node(options, repeat))
    }

    /// The nimber of a part that is known to have a large one.
    #[cold]
    fn value_in_full(&self, part: usize) -> Result<u32> {
        let rules = Sweep { game: self.game, tally: None };
        // The cache has the other half of the memory.
        let memo = self.nimbers.shared(self.budget.memory() / 2);
        Walker::new(&rules, memo, self.budget).value(&self.parts[part].position).map(u32::from)
    }

    /// Drops the frames from `depth` on.
    #[inline(always)]
    fn unwind(&mut self, depth: usize, shift: &Shift) {
        for frame in self.frames.iter().take(self.marked).skip(depth) {
            shift.set_busy(self.parts[frame.part].hash, false);
        }
        if let Some(frame) = self.frames.get(depth) {
            self.parts.truncate(frame.first_part);
            self.choices.truncate(frame.first_choice);
        }
        self.frames.truncate(depth);
        self.marked = self.marked.min(depth);
    }

    #[inline(never)]
    fn tick(&mut self, cache: &mut Cache<G>, shift: &Shift) -> Result<(), Halt> {
        self.cycles.check(self.frames.iter().map(|frame| &self.parts[frame.part].position))?;
        self.small.resize(SMALL_SLOTS, None);
        if shift.is_shared() {
            // Another thread may have settled a part that this one is still inside.
            let settled = (0..self.marked).find(|&depth| {
                self.recall(self.frames[depth].part, cache).settles(self.frames[depth].asked)
            });
            self.unwind(settled.map_or(usize::MAX, |depth| depth + 1), shift);
        }
        let owned = self.game.owned_bytes(&self.parts[0].position) * self.parts.len();
        let bytes = size_of_val(&self.frames[..])
            + size_of_val(&self.choices[..])
            + size_of_val(&self.parts[..])
            + CycleWatch::BYTES_A_FRAME * self.frames.len()
            + owned;
        let bytes = self.stack_bytes.record(bytes);
        shift.tick(&mut self.pace, cache, self.frames.len(), bytes)
    }

    /// Goes on until the stack is empty. Each frame leaves what it has learned in its part.
    #[inline(always)]
    fn resume(&mut self, cache: &mut Cache<G>, shift: &Shift) -> Result<(), Halt> {
        while let Some(frame) = self.frames.last_mut() {
            let own = &mut self.parts[frame.part];
            if own.known.settles(frame.asked) {
                let (known, nodes) = (own.known, self.pace.nodes - frame.first_node);
                cache.put(own.hash, own.position.clone(), nodes, known, |old| {
                    Possible(old.0 & known.0)
                });
                self.unwind(self.frames.len() - 1, shift);
                continue;
            }
            if !own.known.allows(frame.sought) {
                (frame.sought, frame.cursor) = (own.known.least(), frame.first_choice);
            }
            // One of the first few options often settles a part, so every thread helps with those.
            let (sought, cursor, eldest) =
                (frame.sought, frame.cursor, frame.cursor < frame.first_choice + 3);
            let Some(choice) = self.choices.get_mut(cursor) else {
                // No option has the value, so the nimber is that or a smaller one that is missing too.
                own.known.0 &= (2 << sought) - 1;
                (frame.sought, frame.cursor) = (own.known.least(), frame.first_choice);
                continue;
            };
            if choice.first == choice.end {
                if choice.sum < Possible::LIMIT {
                    own.known.0 &= !(1 << choice.sum);
                }
                frame.cursor += 1;
                continue;
            }
            let part = choice.end - 1;
            let known = self.parts[part].known;
            let asked = if part == choice.first { sought ^ choice.sum } else { known.least() };
            if let Some(nimber) = known.exact() {
                (choice.sum, choice.end) = (choice.sum ^ nimber, part);
            } else if !known.allows(asked) {
                frame.cursor += 1;
            } else if !eldest && !choice.deferred && shift.is_busy(self.parts[part].hash) {
                choice.deferred = true;
                self.choices[cursor..].rotate_left(1);
            } else if let Some(asked) = known.test_for(asked) {
                // The sibling of a large search is likely to be large, and worth announcing.
                let large = self.pace.nodes - frame.first_node > 8 && shift.is_shared();
                if self.recall(part, cache).settles(asked) {
                    continue;
                }
                let tick = self.open(part, asked, cache)?;
                if large && self.frames.len() <= SHARED_DEPTH {
                    for frame in &self.frames[self.marked..] {
                        shift.set_busy(self.parts[frame.part].hash, true);
                    }
                    self.marked = self.frames.len();
                }
                if tick {
                    self.tick(cache, shift)?;
                }
            } else {
                let nimber = self.value_in_full(part)?;
                let choice = &mut self.choices[cursor];
                (choice.sum, choice.end) = (choice.sum ^ nimber, part);
            }
        }
        Ok(())
    }
}

impl<G: Impartial> Searcher for Prune<'_, G> {
    type Key = G::Position;
    type Value = Possible;

    fn pace(&mut self) -> &mut Pace {
        &mut self.pace
    }

    fn is_done(&self, job: usize) -> bool {
        self.questions[job].next_test().is_none()
    }

    fn work(
        &mut self,
        job: usize,
        fresh: bool,
        cache: &mut Cache<G>,
        shift: &Shift,
    ) -> Result<(), Halt> {
        let question = &self.questions[job];
        if fresh {
            self.unwind(0, shift);
            let (position, hash) = (question.part.clone(), hash(&question.part));
            self.parts = vec![Part { position, hash, known: Possible::ANY, difficulty: u32::MAX }];
        }
        loop {
            with_bit_instructions(
                #[inline(always)]
                || self.resume(cache, shift),
            )?;
            question.known.fetch_and(self.recall(0, cache).0, Relaxed);
            let Some(asked) = question.next_test() else { return Ok(()) };
            self.parts[0].known = question.known();
            self.open(0, asked, cache)?;
        }
    }
}
