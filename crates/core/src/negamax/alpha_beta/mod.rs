//! Alpha-beta with a null window: is the value at least this threshold?
//!
//! The mover reaches a threshold if one move does, so the first such move ends the search and the
//! rest are never tried. Whether a move does is the same kind of test, put to the next position with
//! the threshold as its mover sees it ([`Step::threshold`]).
//!
//! A test returns a bound. If that reaches the threshold the value is at least the bound, and
//! otherwise it is at most the bound. Say the moves are worth 1, 4 and 7. A test of 3 stops at the
//! second, with "at least 4". A test of 9 tries all three, and gives "at most 7".
//!
//! Both hold by induction on the moves left: a lower bound for one move is one for the position, and
//! so is the greatest of the upper bounds for all moves. A bound is a fact about its position
//! alone, so any later test, on any thread, may take it from the transposition table.
//!
//! This is the memory-enhanced test of Plaat, Schaeffer, Pijls and de Bruin, "Best-first fixed-depth
//! minimax algorithms", Artificial Intelligence 87, 1996. [`Question`] chooses the thresholds.

mod bounds;
mod kept;
mod preview;
#[cfg(test)]
mod tests;
mod unhinted;
mod upkeep;

use preview::{Credit, Preview};
use unhinted::{Lesson, Refutation};

use super::{
    Question, Step, Task,
    bound::Bound,
    order::{Class, Name, Order},
};
use crate::{
    Game, Result, Score,
    engine::{
        ArrayMemo, Assignment, Budget, Frame, Halt, Path, Round, Searcher, Stack, TableView,
        with_bit_instructions,
    },
    store::Watch,
};

/// A search of more nodes than this is large enough to mark busy. Marking smaller ones would cost
/// more in traffic between processors than two threads lose by both doing them.
const LARGE_SEARCH: u64 = 32;

/// A canonical position, and the move that led to it.
struct Child<P> {
    position: P,
    hash: u64,
    step: Step,
    /// What the search orders the move by, where the game gives no candidates.
    name: Name,
    class: Class,
}

impl<P> Child<P> {
    #[inline(always)]
    fn new(position: P, hash: u64, step: Step) -> Self {
        Self { position, hash, step, name: Name::default(), class: Class::default() }
    }
}

/// A position to enter, and the threshold to test it against.
type Probe<P> = (Child<P>, Score);

/// A test under way. The items of its frame are its untried children, the next one last.
struct Test<P> {
    position: P,
    step: Step,
    threshold: Score,
    /// The best bound among the moves tried.
    best: Score,
    /// Whether the game's bounds are known to decide none of its children.
    screened: bool,
    /// Whether a child has been entered.
    begun: bool,
    /// How many more times it may put off a move that another thread is busy with.
    deferrals: usize,
    /// `None` if the game gave candidates, whose order is not the search's to learn.
    lesson: Option<Lesson>,
}

/// What came of listing a position's moves.
enum Listing {
    /// The game is over, or one move ends it well enough, with this bound.
    Ended(Score),
    Open(Preview),
    TooLong,
}

/// What came of entering a position.
enum Entered {
    /// The test needed no search, and gave this bound.
    Settled(Score),
    /// The test has a frame.
    Opened { tick_due: bool },
    /// It has more moves than can be put in order.
    TooWide,
}

/// One thread's search. Job `n` is to answer `questions[n]` about `roots[n]`.
pub(super) struct AlphaBeta<'a, G: Game> {
    game: &'a G,
    roots: &'a [G::Position],
    questions: &'a [Question],
    stack: Stack<'a, Test<G::Position>, Child<G::Position>>,
    /// The frames below this depth have had their children dropped, and list them again on return.
    shed_below: usize,
    watch: Watch<'a>,
    credit: Credit,
    array_memo: &'a ArrayMemo,
    budget: &'a Budget,
    order: Order<'a>,
    refutation: Option<Refutation>,
    /// Room for the moves and the children of the position that is being listed.
    moves: Vec<G::Move>,
    made: Vec<Option<Child<G::Position>>>,
}

type Table<'a, G> = TableView<'a, <G as Game>::Position, Bound>;

impl<'a, G: Game> AlphaBeta<'a, G> {
    pub fn new(task: Task<'a, G>, order: Order<'a>) -> Self {
        let Task { game, roots, questions, array_memo, store, budget } = task;
        Self {
            game,
            roots,
            questions,
            stack: Stack::new(budget),
            shed_below: 0,
            watch: Watch::new(store),
            credit: Credit::default(),
            array_memo,
            budget,
            order,
            refutation: None,
            moves: Vec::new(),
            made: Vec::new(),
        }
    }

    #[inline(always)]
    fn note(&self, path: Path) {
        self.budget.overrides().note(path);
    }

    /// Tests the root of `job` against `threshold`, going on from the stack unless that is empty.
    /// Returns the bound, unless another thread has made the test moot.
    #[inline(always)]
    fn test(
        &mut self,
        job: usize,
        threshold: Score,
        table: &mut Table<G>,
        round: &Round,
    ) -> Result<Option<Score>, Halt> {
        loop {
            let next = match self.stack.depth() {
                0 => Some((self.root(job, table), threshold)),
                _ => self.next_child(round)?,
            };
            let (step, bound) = match next {
                Some((child, threshold)) => match (child.step, self.enter(child, threshold, table))
                {
                    (step, Entered::Settled(bound)) => (step, bound),
                    (_, Entered::TooWide) => return Err(Halt::Unsuited),
                    (_, Entered::Opened { tick_due }) => {
                        self.stack.mark_if_large(LARGE_SEARCH, round);
                        // A tick that is due at the root waits for the next node.
                        if tick_due && self.stack.depth() > 1 && !self.tick(job, table, round)? {
                            return Ok(None);
                        }
                        continue;
                    }
                },
                None => self.leave(table, round)?,
            };
            let Some(parent) = self.stack.frames.last_mut() else { return Ok(Some(bound)) };
            let Some(worth) = step.checked_value(bound) else { return Err(Halt::Unsuited) };
            parent.state.best = parent.state.best.max(worth);
            if parent.state.lesson.is_some() {
                self.learn();
            }
            if self.stack.depth() <= self.shed_below {
                self.relist(table, round);
            }
        }
    }

    #[cold]
    fn root(&self, job: usize, table: &Table<G>) -> Child<G::Position> {
        let position = &self.roots[job];
        Child::new(position.clone(), self.locate(position, table), Step::STAY)
    }

    /// The next child of the top frame, with its threshold, or `None` if that frame is decided.
    #[inline(always)]
    fn next_child(&mut self, round: &Round) -> Result<Option<Probe<G::Position>>, Halt> {
        let Stack { frames, items: children, assignment, .. } = &mut self.stack;
        let Some(Frame { state: test, first_item, hash, .. }) = frames.last_mut() else {
            return Ok(None);
        };
        if !test.begun && test.lesson.is_some() && assignment.has_company && round.is_busy(*hash) {
            // The order may have changed since the other thread began, so its move is looked for.
            let untried = &mut children[*first_item..];
            if let Some(place) = untried.iter().rposition(|child| round.is_busy(child.hash)) {
                untried[place..].rotate_left(1);
            }
        }
        while test.best < test.threshold
            && children.len() > *first_item
            && let Some(child) = children.pop()
        {
            // The first move often settles a position, so every thread helps with it.
            let may_wait = test.begun && children.len() > *first_item && test.deferrals > 0;
            if may_wait && assignment.has_company && round.is_busy(child.hash) {
                round.note(Path::Deferred);
                test.deferrals -= 1;
                children.insert(*first_item, child);
                continue;
            }
            test.begun = true;
            if let Some(lesson) = &mut test.lesson {
                lesson.begin_move(child.name, assignment.nodes);
            }
            return match child.step.threshold(test.threshold) {
                Some(threshold) => Ok(Some((child, threshold))),
                None => Err(Halt::Unsuited),
            };
        }
        Ok(None)
    }

    /// Settles a test from the hints, the table or the end of the game, or else pushes its frame.
    #[inline(always)]
    fn enter(
        &mut self,
        node: Child<G::Position>,
        threshold: Score,
        table: &mut Table<G>,
    ) -> Entered {
        let Child { position, hash, step, .. } = node;
        let screened = self.stack.frames.last().is_some_and(|parent| parent.state.screened);
        if !screened && let Some(bound) = self.hinted_bound(&position, threshold) {
            return Entered::Settled(bound);
        }
        if table.has_tags() {
            // Only the tags may have been loaded, and the bucket is needed to store the result.
            self.prefetch(hash, table);
        }
        let stored = self.stored(hash, &position, table);
        if let Some(bound) = stored.and_then(|bound| bound.settles(threshold)) {
            return Entered::Settled(bound);
        }
        let first_item = self.stack.items.len();
        let (preview, lesson) = match self.list_candidates(&position, threshold, table) {
            Some(preview) => {
                self.stack.items[first_item..].reverse();
                (preview, None)
            }
            None => match self.list_unhinted(&position, threshold, table) {
                Listing::Ended(bound) => return Entered::Settled(bound),
                Listing::TooLong => return Entered::TooWide,
                Listing::Open(preview) => (preview, Some(Lesson::default())),
            },
        };
        let Preview { moves, best, screened } = preview;
        let tick_due = self.stack.assignment.count_node(moves, stored.is_some());
        let (begun, deferrals) = (false, moves);
        let state = Test { position, step, threshold, best, screened, begun, deferrals, lesson };
        let first_node = self.stack.assignment.nodes;
        self.stack.frames.push(Frame { state, hash, first_item, first_node });
        Entered::Opened { tick_due }
    }

    /// Takes off the top frame, which is decided. Stores its bound, and returns it with its move.
    #[inline(always)]
    fn leave(&mut self, table: &mut Table<G>, round: &Round) -> Result<(Step, Score)> {
        // Copying the whole frame would have to wait for the last write to it.
        let Some(&Frame { state: Test { step, threshold, best, .. }, hash, first_node, .. }) =
            self.stack.frames.last()
        else {
            unreachable!("an empty stack enters its root")
        };
        let nodes = self.stack.assignment.nodes - first_node;
        if let Some(position) = self.stack.pop(round).map(|frame| frame.state.position) {
            self.keep(&position, best, threshold, nodes);
            self.store(hash, position, (Bound::new(best, threshold), nodes), table)?;
        }
        Ok((step, best))
    }

    fn clear(&mut self, round: &Round) {
        self.stack.unwind(0, round);
        self.shed_below = 0;
        self.order.restart();
    }
}

impl<G: Game> Searcher for AlphaBeta<'_, G> {
    type Key = G::Position;
    type Value = Bound;

    fn assignment(&mut self) -> &mut Assignment {
        &mut self.stack.assignment
    }

    fn work(
        &mut self,
        job: usize,
        fresh: bool,
        table: &mut Table<G>,
        round: &Round,
    ) -> Result<(), Halt> {
        let question = &self.questions[job];
        while let Some(threshold) = question.next_test() {
            if fresh || self.root_threshold() != Some(threshold) {
                self.clear(round);
            }
            let bound = with_bit_instructions(
                round.budget(),
                #[inline(always)]
                || self.test(job, threshold, table, round),
            )?;
            if let Some(bound) = bound {
                question.learn(threshold, bound)?;
            }
        }
        self.clear(round);
        Ok(())
    }
}
