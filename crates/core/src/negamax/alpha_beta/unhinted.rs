//! The moves of a position that has no candidates: a look at them all, and an order for the rest.
//!
//! The look goes from the cheapest test to the dearest, and stops at a move that reaches the
//! threshold. First come the moves that lately ended the game, then the table, and then the game's
//! own word on whether each child is over. [`Order`](crate::negamax::order::Order) does the ordering.

use super::{AlphaBeta, Child, Listing, Preview, Step, Table};
use crate::{
    Game, Score,
    engine::Path,
    negamax::order::{Class, Fold, MOST_REPLIES, Name, PLACES},
};

/// A move that has just cut off, and so refuted the move before it.
#[derive(Clone, Copy)]
pub(super) struct Refutation {
    name: Name,
    ends_game: bool,
}

/// What a frame needs in order to learn from its moves.
#[derive(Default)]
pub(super) struct Lesson {
    /// The first move that was tried, and the one in hand.
    first: Name,
    latest: Name,
    /// The thread's count of nodes when the one in hand was begun.
    latest_began: u64,
    failures: u32,
}

impl Lesson {
    #[inline(always)]
    pub fn begin_move(&mut self, name: Name, nodes: u64) {
        if self.failures == 0 {
            self.first = name;
        }
        self.latest = name;
        self.latest_began = nodes;
    }
}

impl<G: Game> AlphaBeta<'_, G> {
    /// Puts the children that need a search on the stack, the most promising last.
    #[inline(always)]
    pub(super) fn list_unhinted(
        &mut self,
        position: &G::Position,
        threshold: Score,
        table: &mut Table<G>,
    ) -> Listing {
        let game = self.game;
        self.moves.clear();
        game.moves(position).into_iter().for_each(|mv| self.moves.push(mv));
        if self.moves.is_empty() {
            return Listing::Ended(game.payoff(position));
        } else if self.moves.len() as u64 > PLACES {
            return Listing::TooLong;
        } else if let Some(worth) = self.try_finishers(position, threshold) {
            return Listing::Ended(worth);
        }
        let mut preview = Preview { moves: self.moves.len(), best: Score::MIN, screened: false };
        self.make_children(position, table);
        self.drop_known_children(threshold, &mut preview, table);
        if preview.best < threshold
            && let Some(worth) = self.rank_children(threshold, &mut preview)
        {
            return Listing::Ended(worth);
        }
        Listing::Open(preview)
    }

    /// Tries the moves that are likely to end the game, before the others are even played.
    #[inline(always)]
    fn try_finishers(&mut self, position: &G::Position, threshold: Score) -> Option<Score> {
        let (game, depth) = (self.game, self.stack.depth());
        for place in self.order.likely_finishers(depth)? {
            let Some(mv) = self.moves.get(place) else { continue };
            let next = game.play(position, mv);
            if game.moves(&next).into_iter().next().is_none()
                && let Some(worth) = Step::of(game, position, mv).checked_value(game.payoff(&next))
                && worth >= threshold
            {
                self.note(Path::Finisher);
                self.finish_by(place, Name::between(Fold::of(position), Fold::of(&next)));
                return Some(worth);
            }
        }
        None
    }

    #[inline(always)]
    fn finish_by(&mut self, place: usize, name: Name) {
        self.order.note_finisher(self.stack.depth(), place);
        self.refutation = Some(Refutation { name, ends_game: true });
    }

    #[inline(always)]
    fn make_children(&mut self, position: &G::Position, table: &Table<G>) {
        let game = self.game;
        let fold = Fold::of(position);
        self.made.clear();
        for mv in &self.moves {
            let next = game.play(position, mv);
            let name = Name::between(fold, Fold::of(&next));
            let next = game.canonical(next);
            let hash = self.glance_at(&next, table);
            let child = Child { name, ..Child::new(next, hash, Step::of(game, position, mv)) };
            self.made.push(Some(child));
        }
    }

    /// Drops the children that the hints or the table settle, up to one that cuts off.
    #[inline(always)]
    fn drop_known_children(
        &mut self,
        threshold: Score,
        preview: &mut Preview,
        table: &mut Table<G>,
    ) {
        // All that may be stored start to load before the first is read.
        for child in self.made.iter().flatten() {
            self.prefetch_if_stored(child.hash, table);
        }
        for place in 0..self.made.len() {
            let Some(child @ Child { position, step, name, .. }) = &self.made[place] else {
                continue;
            };
            let hinted =
                step.threshold(threshold).and_then(|test| self.hinted_bound(position, test));
            let worth = match hinted {
                Some(bound) => step.checked_value(bound),
                None => self.stored_worth(child, threshold, table),
            };
            let Some(worth) = worth else { continue };
            preview.best = preview.best.max(worth);
            if worth >= threshold {
                self.refutation = Some(Refutation { name: *name, ends_game: false });
                return;
            }
            self.made[place] = None;
        }
    }

    /// Moves the children that are not over to the stack, in order. Returns instead the worth of a
    /// move that ends the game well enough.
    #[inline(always)]
    fn rank_children(&mut self, threshold: Score, preview: &mut Preview) -> Option<Score> {
        let game = self.game;
        let counts_replies = self.order.begin();
        let mut last_replies = 0;
        for (place, slot) in self.made.iter_mut().enumerate() {
            let Some(child) = slot else { continue };
            let replies = count(game.moves(&child.position), counts_replies);
            if replies == 0
                && let Some(worth) = child.step.checked_value(game.payoff(&child.position))
            {
                if worth >= threshold {
                    let name = child.name;
                    self.finish_by(place, name);
                    return Some(worth);
                }
                preview.best = preview.best.max(worth);
                continue;
            }
            if replies != last_replies && last_replies != 0 {
                self.order.note_replies_differ();
            }
            last_replies = replies;
            child.class = self.order.add(place, child.name, child.step, replies);
        }
        self.stack.items.extend(self.order.sorted().filter_map(|place| self.made[place].take()));
        None
    }

    /// Learns from the move that the top frame has just tried.
    #[inline(always)]
    pub(super) fn learn(&mut self) {
        let (depth, now) = (self.stack.depth(), self.stack.assignment.nodes);
        let Some(frame) = self.stack.frames.last_mut() else { return };
        let is_cut = frame.state.best >= frame.state.threshold;
        let Some(lesson) = &mut frame.state.lesson else { return };
        let Lesson { first, latest, latest_began, failures } = *lesson;
        if is_cut {
            self.order.credit(latest, latest_began..now);
            self.order.debit(first, frame.first_node..latest_began, failures);
            self.order.follow(depth, now, 0);
            self.refutation = Some(Refutation { name: latest, ends_game: false });
            return;
        }
        lesson.failures = failures.saturating_add(1);
        let untried = &mut self.stack.items[frame.first_item..];
        self.order.follow(depth, now, if untried.is_empty() { 0 } else { now - latest_began });
        if let Some(refutation) = self.refutation.take()
            && promote(untried, refutation)
        {
            self.note(Path::Promoted);
        }
    }
}

/// How many `moves` there are, up to [`MOST_REPLIES`]. Unless it is `wanted`, 1 stands for any.
#[inline(always)]
fn count(moves: impl IntoIterator, wanted: bool) -> usize {
    let mut moves = moves.into_iter();
    match moves.size_hint() {
        _ if !wanted => moves.next().is_some().into(),
        (least, most) if most == Some(least) => least.min(MOST_REPLIES),
        _ => moves.take(MOST_REPLIES).count(),
    }
}

/// Makes the opponent's last refutation the next move to try, if it is among the `untried`: to take
/// a square is often the only way to deny it. One that did not end the game only breaks a tie.
#[inline(always)]
fn promote<P>(untried: &mut [Child<P>], Refutation { name, ends_game }: Refutation) -> bool {
    let next: Option<Class> = untried.last().map(|child| child.class);
    let mut rivals =
        untried.iter().rev().take_while(|child| ends_game || Some(child.class) == next);
    let Some(ahead @ 1..) = rivals.position(|child| child.name == name) else { return false };
    for place in untried.len() - ahead..untried.len() {
        untried.swap(place - 1, place);
    }
    true
}
