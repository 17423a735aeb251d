//! Nimbers without visiting every option.
//!
//! A *part* is one component of a sum, and the question is always whether a part's nimber is k. The
//! nimber is the least value that no option has. So one option worth k shows that it is not k, and
//! ends the search. If no option is worth k, the nimber is at most k, and the search goes on to look
//! for each smaller value in turn.
//!
//! Whether an option is worth k is the same question again. If the option has several parts, each
//! easy one is valued exactly, by asking about its least possible value until one holds. So only one
//! question is put to the hardest. Say that k is 2, and an option splits into a large part and a
//! small one worth 3. Then the option is worth 2 exactly when the large part is worth 2 xor 3 = 1.
//!
//! Three stacks grow together. Each frame owns a run of choices, which are its options, and a run of
//! parts, which are theirs. So the part that a frame asks about belongs to the frame below it.
//!
//! Each step only strikes out values that the nimber cannot have, so what is [`Possible`] for a part
//! always includes the truth. That is a fact about the part alone, and any later question, on any
//! thread, may take it from the transposition table.
//!
//! Nimbers from [`Possible::LIMIT`] on are not told apart. A part that proves to have such a nimber
//! is valued by the full-width search, and pruning goes on around it.
//!
//! The method is from J. Lemoine and S. Viennot, "Nimbers are inevitable", Theoretical Computer
//! Science 462, 2012.

mod kept;
mod open;
mod options;

use options::{Choice, Part, SmallParts, Table, defer_first};

use super::{
    full_width::FullWidth,
    possible::{Possible, Question},
};
use crate::{
    Impartial, Nimber, Result,
    engine::{
        ArrayMemo, Assignment, Budget, Frame, Halt, Memo, Path, Round, Searcher, Stack, Walker,
        with_bit_instructions,
    },
    store::{Fact, Store, Watch},
};

/// One of the first few options often settles a part, so the first this many are never put off.
const ELDEST: usize = 3;

/// A search of more nodes than this is large enough to mark busy. Marking smaller ones would cost
/// more in traffic between processors than two threads lose by both doing them.
const LARGE_SEARCH: u64 = 8;

/// The place of the root among the parts on the stack.
const ROOT: usize = 0;

/// Whether the part at this place on the stack has the nimber `asked`.
#[derive(Clone, Copy)]
struct Query {
    part: usize,
    asked: u32,
}

/// A query under way. The items of its frame are the parts of its options.
struct OpenQuery {
    query: Query,
    /// The value that it is looking for among its options: the one asked, and then smaller ones.
    sought: u32,
    /// Where its choices begin, and the one in hand.
    first_choice: usize,
    cursor: usize,
}

/// One thread's search. Job `n` is to answer `questions[n]` about `roots[n]`.
pub(super) struct Pruner<'a, G: Impartial> {
    game: &'a G,
    roots: &'a [G::Position],
    questions: &'a [Question],
    stack: Stack<'a, OpenQuery, Part<G::Position>>,
    /// The options of all frames. Those of the top frame come last.
    choices: Vec<Choice>,
    small: SmallParts<G::Position>,
    /// The memo of the full-width search.
    nimbers: &'a Memo<G::Position, Nimber>,
    watch: Watch<'a>,
}

impl<'a, G: Impartial> Pruner<'a, G> {
    pub fn new(
        game: &'a G,
        roots: &'a [G::Position],
        questions: &'a [Question],
        nimbers: &'a Memo<G::Position, Nimber>,
        store: Option<&'a Store>,
        budget: &'a Budget,
    ) -> Self {
        let watch = Watch::new(store);
        let small = SmallParts::new();
        let stack = Stack::new(budget);
        Self { game, roots, questions, stack, choices: vec![], small, nimbers, watch }
    }

    /// Opens `first` if it is given, and goes on until the stack is empty. Each frame leaves what it
    /// has learned in its part.
    #[inline(always)]
    fn search(
        &mut self,
        mut first: Option<Query>,
        table: &mut Table<G::Position>,
        round: &Round,
    ) -> Result<(), Halt> {
        loop {
            let query = match first.take() {
                Some(query) => query,
                None => match self.next_query(table, round)? {
                    Some(query) => query,
                    None => return Ok(()),
                },
            };
            let tick_due = self.open(query, table)?;
            self.stack.mark_if_large(LARGE_SEARCH, round);
            // Ticks are for searches that go below the root. One stays due until it has been taken.
            if tick_due && query.part != ROOT {
                self.tick(table, round)?;
            }
        }
    }

    /// Draws every conclusion that needs no new frame, and returns the query that does need one.
    #[inline(always)]
    fn next_query(
        &mut self,
        table: &mut Table<G::Position>,
        round: &Round,
    ) -> Result<Option<Query>> {
        while let Some(Frame { state: open, .. }) = self.stack.frames.last_mut() {
            let known = &mut self.stack.items[open.query.part].known;
            if known.settles(open.query.asked) {
                self.leave(table, round);
                continue;
            }
            if !known.allows(open.sought) {
                open.seek(known.least());
            }
            let Some(choice) = self.choices.get(open.cursor) else {
                // No choice is worth `sought`. Nor is a dropped option, or `known` would not allow it.
                *known = known.at_most(open.sought);
                open.seek(known.least());
                continue;
            };
            if let Some(nimber) = choice.nimber() {
                *known = known.without(nimber);
                open.cursor += 1;
            } else if let Some(query) = self.examine_choice(round)?
                && !self.recall(query.part, table).settles(query.asked)
            {
                // Had the table settled it, the next turn would have found that in the part.
                return Ok(Some(query));
            }
        }
        Ok(None)
    }

    /// Takes one step with the easiest unknown part of the choice in hand, or says what to ask of it.
    #[inline(always)]
    fn examine_choice(&mut self, round: &Round) -> Result<Option<Query>> {
        let Some(Frame { state: open, .. }) = self.stack.frames.last_mut() else { return Ok(None) };
        let cursor = open.cursor;
        let choice = &mut self.choices[cursor];
        let part = choice.end - 1;
        let Part { known, hash, .. } = self.stack.items[part];
        // The only unknown part must make up the value sought. One of several is valued, from below.
        let wanted = if part == choice.first { open.sought ^ choice.sum } else { known.least() };
        if part != choice.first {
            round.note(Path::SplitOption);
        }
        if let Some(nimber) = known.exact() {
            choice.resolve_last(nimber);
        } else if !known.allows(wanted) {
            open.cursor += 1;
        } else if cursor >= open.first_choice + ELDEST && !choice.deferred && round.is_busy(hash) {
            round.note(Path::Deferred);
            defer_first(&mut self.choices[cursor..]);
        } else if let Some(asked) = known.test_for(wanted) {
            return Ok(Some(Query { part, asked }));
        } else {
            let nimber = self.value_in_full(part, round.budget())?;
            self.choices[cursor].resolve_last(nimber);
        }
        Ok(None)
    }

    #[inline(always)]
    fn recall(&mut self, part: usize, table: &mut Table<G::Position>) -> Possible {
        self.stack.items[part].recall(&mut self.small, table)
    }

    /// Takes off the top frame, whose query is settled, and stores what it has learned.
    #[inline(always)]
    fn leave(&mut self, table: &mut Table<G::Position>, round: &Round) {
        let Some(frame) = self.stack.pop(round) else { return };
        self.choices.truncate(frame.state.first_choice);
        let Part { position, known, .. } = &self.stack.items[frame.state.query.part];
        let nodes = self.stack.assignment.nodes - frame.first_node;
        if let Some(store) = self.watch.wants(nodes) {
            store.keep(self.game, position, Fact::from(*known), nodes);
        }
        table.put(frame.hash, position.clone(), nodes, *known, |old| old.and(*known));
    }

    /// Abandons the frames from `depth` on.
    fn unwind(&mut self, depth: usize, round: &Round) {
        if let Some(frame) = self.stack.frames.get(depth) {
            self.choices.truncate(frame.state.first_choice);
        }
        self.stack.unwind(depth, round);
    }

    /// The nimber of a part that is known to have a large one.
    #[cold]
    fn value_in_full(&self, part: usize, budget: &Budget) -> Result<u32> {
        budget.overrides().note(Path::LargeNimber);
        // Only the full-width search can stop to widen an array, so the memo serves here.
        let array_memo = &ArrayMemo::default();
        let rules = FullWidth {
            game: self.game,
            sample: None,
            array_memo,
            store: self.watch.store(),
            budget,
        };
        // The transposition table has the other half of the memory.
        let memo = self.nimbers.shared(budget.memory() / 2);
        Walker::new(&rules, memo, budget).value(&self.stack.items[part].position).map(u32::from)
    }

    /// As [`recall`](Self::recall), but not inlined, for callers that seldom run.
    #[inline(never)]
    fn recall_seldom(&mut self, part: usize, table: &mut Table<G::Position>) -> Possible {
        self.recall(part, table)
    }

    /// The occasional duties.
    #[inline(never)]
    fn tick(&mut self, table: &mut Table<G::Position>, round: &Round) -> Result<(), Halt> {
        self.stack.check_for_cycle(|open, parts| &parts[open.query.part].position)?;
        self.small.make_room();
        // Another thread may have settled a part that this one is still inside.
        for depth in 0..self.stack.marked() {
            let Query { part, asked } = self.stack.frames[depth].state.query;
            if self.recall_seldom(part, table).settles(asked) {
                self.unwind(depth + 1, round);
                break;
            }
        }
        self.consult_store(round)?;
        let parts = &self.stack.items;
        let owned = self.game.owned_bytes(&parts[ROOT].position) * parts.len();
        self.stack.report(owned + size_of_val(&self.choices[..]), round)?;
        table.epoch = round.epoch();
        Ok(())
    }
}

impl OpenQuery {
    /// Starts through the choices again, for another value.
    #[inline(always)]
    fn seek(&mut self, nimber: u32) {
        self.sought = nimber;
        self.cursor = self.first_choice;
    }
}

impl<G: Impartial> Searcher for Pruner<'_, G> {
    type Key = G::Position;
    type Value = Possible;

    fn assignment(&mut self) -> &mut Assignment {
        &mut self.stack.assignment
    }

    fn work(
        &mut self,
        job: usize,
        fresh: bool,
        table: &mut Table<G::Position>,
        round: &Round,
    ) -> Result<(), Halt> {
        // Otherwise the search was halted, and goes on from its stack.
        if fresh {
            self.unwind(0, round);
            self.stack.items.clear();
            self.stack.items.push(Part::root(self.roots[job].clone()));
        }
        table.do_without_tags();
        let question = &self.questions[job];
        let mut query = None;
        loop {
            with_bit_instructions(
                round.budget(),
                #[inline(always)]
                || self.search(query, table, round),
            )?;
            question.learn(self.recall_seldom(ROOT, table));
            let Some(asked) = question.next_test() else { return Ok(()) };
            self.stack.items[ROOT].known = question.known();
            query = Some(Query { part: ROOT, asked });
        }
    }
}
