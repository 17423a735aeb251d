//! Alpha-beta with a null window: is the value at least this much?
//!
//! A search returns a bound. If that reaches the threshold the value is at least the bound, and
//! otherwise it is at most the bound.

use super::{Question, Step};
use crate::{
    Game, Score,
    engine::{
        Budget, CacheView, CycleWatch, Halt, Pace, SHARED_DEPTH, Searcher, Shift, StackBytes, hash,
        with_bit_instructions,
    },
};

/// What the cache holds. Packed, so that a bucket of two 64-bit keys fits one cache line.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Bound {
    score: Score,
    sides: u8,
}

impl Bound {
    const AT_LEAST: u8 = 1;
    const AT_MOST: u8 = 2;

    #[inline(always)]
    fn settles(self, threshold: Score) -> Option<Score> {
        let side = if self.score >= threshold { Self::AT_LEAST } else { Self::AT_MOST };
        (self.sides & side != 0).then_some(self.score)
    }
}

struct Child<P> {
    position: P,
    hash: u64,
    step: Step,
}

struct Frame<P> {
    node: Child<P>,
    threshold: Score,
    /// The best bound among the moves tried.
    best: Score,
    /// Its moves that have not been tried are in `children` from here on, the next one last.
    first_child: usize,
    /// How many more times it may put off a move that another thread is busy with.
    deferrals: usize,
    first_node: u64,
}

pub(super) struct Prune<'a, G: Game> {
    game: &'a G,
    questions: &'a [Question<G::Position>],
    pace: Pace,
    frames: Vec<Frame<G::Position>>,
    children: Vec<Child<G::Position>>,
    /// The frames below this depth are marked busy.
    marked: usize,
    /// The frames below this depth have had their children dropped, and start again on return.
    shed_below: usize,
    cycles: CycleWatch,
    stack_bytes: StackBytes<'a>,
}

type Cache<'a, G> = CacheView<'a, <G as Game>::Position, Bound>;

impl<'a, G: Game> Prune<'a, G> {
    pub fn new(game: &'a G, questions: &'a [Question<G::Position>], budget: &'a Budget) -> Self {
        let (pace, cycles) = (Pace::default(), CycleWatch::new());
        Self {
            game,
            questions,
            pace,
            frames: vec![],
            children: vec![],
            marked: 0,
            shed_below: 0,
            cycles,
            stack_bytes: StackBytes::new(budget),
        }
    }

    /// Returns a bound if that takes no search, and otherwise pushes a frame.
    #[inline(always)]
    fn enter(
        &mut self,
        node: Child<G::Position>,
        threshold: Score,
        cache: &mut Cache<G>,
        tick: &mut bool,
    ) -> Option<Score> {
        let (game, position) = (self.game, &node.position);
        let (low, high) = game.bounds(position).into_inner();
        if low >= threshold || high < threshold {
            return Some(if low >= threshold { low } else { high });
        }
        let stored = cache.get(node.hash, position);
        if let Some(bound) = stored.and_then(|bound| bound.settles(threshold)) {
            return Some(bound);
        }
        let first_child = self.children.len();
        for mv in game.candidates(position) {
            self.add_child(position, &mv, cache);
        }
        if self.children.len() == first_child {
            for mv in game.moves(position) {
                self.add_child(position, &mv, cache);
            }
            if let Some(bound) = self.quick_end(first_child, threshold) {
                self.children.truncate(first_child);
                return Some(bound);
            }
        }
        let deferrals = self.children.len() - first_child;
        if deferrals == 0 {
            return Some(game.payoff(position));
        }
        self.children[first_child..].reverse();
        *tick = self.pace.node(deferrals, stored.is_some());
        self.frames.push(Frame {
            node,
            threshold,
            best: Score::MIN,
            first_child,
            deferrals,
            first_node: self.pace.nodes,
        });
        None
    }

    /// Where a game suggests no order, a move that ends it well enough may be anywhere among the
    /// children, so this looks for one before any is searched.
    #[inline(always)]
    fn quick_end(&self, first_child: usize, threshold: Score) -> Option<Score> {
        for Child { position, step, .. } in &self.children[first_child..] {
            if self.game.moves(position).into_iter().next().is_none()
                && let Ok(value) = step.value(self.game.payoff(position))
                && value >= threshold
            {
                return Some(value);
            }
        }
        None
    }

    #[inline(always)]
    fn add_child(&mut self, position: &G::Position, mv: &G::Move, cache: &Cache<G>) {
        let next = self.game.canonical(self.game.play(position, mv));
        let hash = hash(&next);
        cache.prefetch(hash);
        self.children.push(Child { position: next, hash, step: Step::of(self.game, position, mv) });
    }

    /// Drops the frames from `depth` on.
    fn unwind(&mut self, depth: usize, shift: &Shift) {
        self.frames
            .iter()
            .take(self.marked)
            .skip(depth)
            .for_each(|frame| shift.set_busy(frame.node.hash, false));
        if let Some(frame) = self.frames.get(depth) {
            self.children.truncate(frame.first_child);
        }
        self.frames.truncate(depth);
        (self.marked, self.shed_below) = (self.marked.min(depth), self.shed_below.min(depth));
    }

    /// Returns whether the test in hand is still wanted.
    #[inline(never)]
    fn tick(
        &mut self,
        question: &Question<G::Position>,
        cache: &mut Cache<G>,
        shift: &Shift,
    ) -> Result<bool, Halt> {
        self.cycles.check(self.frames.iter().map(|frame| &frame.node.position))?;
        // As in the full-width search, one large Nim heap must not take quadratic memory.
        let (depth, top) =
            (self.frames.len(), self.frames.last().map_or(0, |frame| frame.first_child));
        if top > (1 << 16) + 64 * (depth - self.shed_below) + 4 * (self.children.len() - top) {
            self.children.drain(..top);
            self.frames[self.shed_below..].iter_mut().for_each(|frame| frame.first_child = 0);
            self.shed_below = depth - 1;
        }
        if question.next_test() != self.frames.first().map(|root| root.threshold) {
            return Ok(false);
        }
        if shift.is_shared() {
            // Another thread may have settled a position that this one is still inside.
            let mut settled = |frame: &Frame<_>| {
                cache.get(frame.node.hash, &frame.node.position)?.settles(frame.threshold)
            };
            if let Some((depth, bound)) = self.frames[..self.marked]
                .iter()
                .enumerate()
                .find_map(|(depth, frame)| Some((depth, settled(frame)?)))
            {
                self.unwind(depth + 1, shift);
                self.children.truncate(self.frames[depth].first_child);
                self.frames[depth].best = bound;
                self.shed_below = self.shed_below.min(depth);
            }
        }
        let owned = self.game.owned_bytes(&question.position);
        let bytes = size_of_val(&self.frames[..])
            + size_of_val(&self.children[..])
            + CycleWatch::BYTES_A_FRAME * depth
            + owned * (depth + self.children.len());
        let bytes = self.stack_bytes.record(bytes);
        shift.tick(&mut self.pace, cache, depth, bytes).map(|()| true)
    }

    /// Goes on with the test on the stack. Returns its bound, unless another thread made it moot.
    #[inline(always)]
    fn resume(
        &mut self,
        question: &Question<G::Position>,
        cache: &mut Cache<G>,
        shift: &Shift,
    ) -> Result<Option<Score>, Halt> {
        loop {
            let depth = self.frames.len();
            let Some(frame) = self.frames.last_mut() else { return Ok(None) };
            let mut tick = false;
            let found = if frame.best < frame.threshold
                && self.children.len() > frame.first_child
                && let Some(child) = self.children.pop()
            {
                // The first move often settles a position, so every thread helps with it.
                let others = self.children.len() > frame.first_child;
                if frame.best != Score::MIN
                    && others
                    && frame.deferrals > 0
                    && shift.is_busy(child.hash)
                {
                    frame.deferrals -= 1;
                    self.children.insert(frame.first_child, child);
                    continue;
                }
                let (step, threshold) =
                    (child.step, child.step.threshold(frame.threshold).ok_or(Halt::Unsuited)?);
                // The sibling of a large search is likely to be large, and worth announcing.
                let large = self.pace.nodes - frame.first_node > 32
                    && depth < SHARED_DEPTH
                    && shift.is_shared();
                let bound = self.enter(child, threshold, cache, &mut tick);
                if large && bound.is_none() {
                    self.frames[self.marked..]
                        .iter()
                        .for_each(|frame| shift.set_busy(frame.node.hash, true));
                    self.marked = depth + 1;
                }
                bound.map(|bound| (step, bound))
            } else {
                let Some(Frame { node, threshold, best: score, first_child, first_node, .. }) =
                    self.frames.pop()
                else {
                    continue;
                };
                self.children.truncate(first_child);
                if self.marked >= depth {
                    self.marked = depth - 1;
                    shift.set_busy(node.hash, false);
                }
                let sides = if score >= threshold { Bound::AT_LEAST } else { Bound::AT_MOST };
                let merge = |old: Bound| Bound {
                    score,
                    sides: if old.score == score { sides | old.sides } else { sides },
                };
                cache.put(
                    node.hash,
                    node.position,
                    self.pace.nodes - first_node,
                    Bound { score, sides },
                    merge,
                );
                Some((node.step, score))
            };
            if let Some((step, bound)) = found {
                let Some(parent) = self.frames.last_mut() else { return Ok(Some(bound)) };
                parent.best = parent.best.max(step.value(bound).map_err(|_| Halt::Unsuited)?);
                if self.frames.len() <= self.shed_below {
                    self.relist(cache);
                }
            } else if tick && !self.tick(question, cache, shift)? {
                return Ok(None);
            }
        }
    }

    /// Lists again the moves of the top frame, which were dropped. Those already tried are in the cache.
    #[inline(never)]
    fn relist(&mut self, cache: &Cache<G>) {
        self.shed_below = self.frames.len().saturating_sub(1);
        if let Some(frame) = self.frames.last().filter(|frame| frame.best < frame.threshold) {
            let (game, position) = (self.game, frame.node.position.clone());
            let mut moves: Vec<_> = game.candidates(&position).into_iter().collect();
            if moves.is_empty() {
                moves.extend(game.moves(&position));
            }
            moves.iter().rev().for_each(|mv| self.add_child(&position, mv, cache));
        }
    }
}

impl<G: Game> Searcher for Prune<'_, G> {
    type Key = G::Position;
    type Value = Bound;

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
        while let Some(threshold) = question.next_test() {
            let mut bound = None;
            if fresh || self.frames.first().is_none_or(|root| root.threshold != threshold) {
                self.unwind(0, shift);
                let root = Child {
                    position: question.position.clone(),
                    hash: hash(&question.position),
                    step: Step::STAY,
                };
                bound = self.enter(root, threshold, cache, &mut false);
            }
            if bound.is_none() {
                bound = with_bit_instructions(
                    #[inline(always)]
                    || self.resume(question, cache, shift),
                )?;
            }
            if let Some(bound) = bound {
                question.learn(threshold, Step::STAY.value(bound)?);
            }
        }
        self.unwind(0, shift);
        Ok(())
    }
}
