//! Whether the winner can finish within so many moves: a search of bounded depth.
//!
//! The winner needs one move that leaves a short enough game, and the loser one that does not.
//! Each result is remembered as bounds on a goal's length (see [`Span`]), which serve later tests at
//! other depths. This is iterative deepening with a table, as in Korf, "Depth-first
//! iterative-deepening", Artificial Intelligence 27, 1985.
//!
//! Where the moves have run out, the goal is met only if the winner's value is more than is needed.
//! An exact search asks the referee about that. A search with an allowance asks nothing that could
//! be costly, and finds it out by searching on for one point more, to any depth.

use hashbrown::HashMap;

use super::{
    Referee, Request, Values,
    frame::Frame,
    goal::{Goal, NEVER, SOME_DAY, Span},
};
use crate::{
    Error, Game, Result, Score,
    engine::{Budget, Meter},
};

/// After listing this many moves, an exact search asks the referee which of the winner's moves win.
/// That prunes well, but to refute a move may cost far more than to find a short win without asking.
const PATIENCE: u64 = if cfg!(test) { 200 } else { 300_000 };

/// The memo and the stack may each take one part in this many of the memory, beside the referee.
const MEMORY_SHARE: usize = 10;

/// Why a test ended without a result.
pub(super) enum Stop {
    /// The allowance is used up.
    Spent,
    /// A game that was taken to have no scores has one.
    Scored,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The search, and what it remembers from one test to the next.
pub(super) struct Race<'a, G: Game> {
    pub game: &'a G,
    pub referee: &'a mut dyn Referee<G>,
    pub request: Request,
    pub meter: Meter<'a>,
    /// Whether it takes on trust that no value is more than 1. A win that it then finds is real,
    /// but the loser's longest defence may give away points.
    pub assumes_no_scores: bool,
    /// The moves listed so far, and the count at which it gives up.
    pub listed: u64,
    pub most_listed: u64,
    /// How many times it has given up.
    pub defeats: u64,
    /// For each goal, also the place of the move that last decided it.
    memo: HashMap<Goal<G::Position>, (Span, usize)>,
    memo_bytes: usize,
}

enum Opened<G: Game> {
    Decided(Span),
    Open(Frame<G>),
}

impl<'a, G: Game> Race<'a, G> {
    pub fn new(
        game: &'a G,
        referee: &'a mut dyn Referee<G>,
        start: &Goal<G::Position>,
        request: Request,
        budget: &'a Budget,
    ) -> Self {
        let may_assume = request.allowance.is_some() && referee.values() == Values::Scores;
        Self {
            game,
            referee,
            request,
            meter: Meter::new(budget),
            assumes_no_scores: may_assume && start.need == 1,
            listed: 0,
            most_listed: u64::MAX,
            defeats: 0,
            memo: HashMap::new(),
            memo_bytes: 0,
        }
    }

    pub fn forget(&mut self) {
        self.memo.clear();
        self.memo_bytes = 0;
    }

    /// Tests whether `allowed` moves are enough, in an unfinished game whose value is just what is
    /// needed. If one move decides that, the first such in the order of `moves` is returned.
    pub fn probe(
        &mut self,
        root: &Goal<G::Position>,
        allowed: u32,
    ) -> Result<(Span, G::Move), Stop> {
        let game = self.game;
        let moves = self.list(&mut game.moves(&root.position).into_iter())?;
        let mut frame = Frame::<G>::new(root.clone(), Span::LEVEL, allowed, moves);
        let mut below: Vec<Frame<G>> = Vec::new();
        let mut stack_bytes = 0;
        loop {
            let next = frame.goal.after(game, &frame.moves[frame.place()]);
            if self.assumes_no_scores && next.need != frame.goal.need {
                return Err(Stop::Scored);
            }
            let allowed = frame.allowed - u32::from(frame.allowed < SOME_DAY);
            let mut found = match self.open(next, frame.inheritance(), allowed)? {
                Opened::Decided(span) => span,
                Opened::Open(next) => {
                    stack_bytes += next.bytes(game);
                    below.push(std::mem::replace(&mut frame, next));
                    self.check_depth(stack_bytes, below.len())?;
                    continue;
                }
            };
            while let Some(span) = frame.learn(found) {
                let place = frame.place();
                let Some(parent) = below.pop() else {
                    return Ok((span, frame.moves.swap_remove(place)));
                };
                let done = std::mem::replace(&mut frame, parent);
                stack_bytes -= done.bytes(game);
                let span = span.and(done.known);
                found = if done.is_beyond { at_the_horizon(span) } else { span };
                self.remember(done.goal, span, place);
            }
        }
    }

    /// Decides a goal at once, or lists its moves. `inherited` holds unless its game is over.
    fn open(
        &mut self,
        goal: Goal<G::Position>,
        inherited: Span,
        allowed: u32,
    ) -> Result<Opened<G>, Stop> {
        let game = self.game;
        let goal = Goal { position: game.canonical(goal.position), ..goal };
        let (remembered, favourite) = self.memo.get(&goal).copied().unwrap_or((Span::UNKNOWN, 0));
        if remembered.decides(allowed) {
            return Ok(Opened::Decided(remembered));
        } else if self.referee.values() == Values::Table && !self.reaches(&goal, goal.need)? {
            return Ok(Opened::Decided(Span::MISSED));
        } else if let Some(margin) = self.final_margin(&goal) {
            if self.assumes_no_scores && margin.abs() > 1 {
                return Err(Stop::Scored);
            }
            return Ok(Opened::Decided(if margin >= goal.need { Span::MET } else { Span::MISSED }));
        }

        let free = self.by_bounds(&goal).and(inherited);
        let known = self.by_referee(&goal, free.and(remembered), allowed)?;
        if known.decides(allowed) {
            if known != free {
                self.remember(goal, known, favourite);
            }
            Ok(Opened::Decided(known))
        } else if allowed == 0 {
            let more = Goal { need: goal.need + 1, ..goal };
            Ok(match self.open(more, Span::UNKNOWN, SOME_DAY)? {
                Opened::Decided(span) => Opened::Decided(at_the_horizon(span)),
                Opened::Open(frame) => Opened::Open(Frame { is_beyond: true, ..frame }),
            })
        } else {
            let moves = self.list(&mut promising_first(game, &goal.position))?;
            Ok(Opened::Open(Frame { favourite, ..Frame::new(goal, known, allowed, moves) }))
        }
    }

    fn list(&mut self, moves: &mut dyn Iterator<Item = G::Move>) -> Result<Vec<G::Move>, Stop> {
        let room = self.room() / size_of::<G::Move>().max(1);
        let allowance = self.most_listed.saturating_sub(self.listed).min(room as u64);
        let list = Vec::from_iter(moves.take(allowance as usize));
        self.listed += list.len() as u64;
        self.meter.node(list.len())?;
        match moves.next() {
            None => Ok(list),
            Some(_) => Err(self.out_of_room("a position has too many moves".into())),
        }
    }

    fn check_depth(&self, stack_bytes: usize, depth: usize) -> Result<(), Stop> {
        if stack_bytes <= self.room() {
            return Ok(());
        }
        Err(self.out_of_room(format!("the search for the distance is {depth} moves deep")))
    }

    fn room(&self) -> usize {
        self.meter.budget().memory() / MEMORY_SHARE
    }

    fn out_of_room(&self, reason: String) -> Stop {
        match self.request.allowance {
            Some(_) => Stop::Spent,
            None => Error::memory(self.meter.budget().memory(), reason).into(),
        }
    }

    /// When the memo is full, it starts afresh.
    fn remember(&mut self, goal: Goal<G::Position>, span: Span, favourite: usize) {
        if self.memo_bytes > self.room() {
            self.forget();
        }
        // A hash table may be half empty.
        let bytes = 2 * size_of::<(Goal<G::Position>, (Span, usize))>()
            + self.game.owned_bytes(&goal.position);
        if self.memo.insert(goal, (span, favourite)).is_none() {
            self.memo_bytes += bytes;
        }
    }
}

/// What is known of a goal without searching it.
impl<G: Game> Race<'_, G> {
    /// The winner's margin, if the game is over.
    pub fn final_margin(&self, goal: &Goal<G::Position>) -> Option<i128> {
        let is_over = self.game.moves(&goal.position).into_iter().next().is_none();
        is_over.then(|| goal.for_winner(self.game.payoff(&goal.position)))
    }

    /// Whether the winner's value is at least `margin`.
    pub fn reaches(&mut self, goal: &Goal<G::Position>, margin: i128) -> Result<bool> {
        let largest = if self.referee.values() == Values::Scores { Score::MAX } else { 1 };
        // The winner has that much exactly when the loser has less than this.
        let threshold = if goal.winner_moves { margin } else { 1 - margin };
        let mover_reaches = match Score::try_from(threshold) {
            Ok(score) if -largest < score && score <= largest => {
                self.referee.value_between(&goal.position, (score - 1, score))? == score
            }
            _ => threshold <= 0,
        };
        Ok(mover_reaches == goal.winner_moves)
    }

    /// What the game's hint says of an unfinished goal.
    fn by_bounds(&self, goal: &Goal<G::Position>) -> Span {
        let (low, high) = self.game.bounds(&goal.position).into_inner();
        let [one, other] = [low, high].map(|end| goal.for_winner(end));
        let has_scores = self.referee.values() == Values::Scores && !self.assumes_no_scores;
        let low = one.min(other);
        let high = one.max(other).min(if has_scores { i128::MAX } else { 1 });
        if low > goal.need {
            Span::MET
        } else if high < goal.need {
            Span::MISSED
        } else {
            let most = if low == goal.need { SOME_DAY } else { NEVER };
            Span { least: u32::from(high == goal.need), most }
        }
    }

    /// Adds what the referee says of an unfinished goal, if it may be asked and that is worth while.
    fn by_referee(&mut self, goal: &Goal<G::Position>, known: Span, allowed: u32) -> Result<Span> {
        let mut known = known;
        if self.request.allowance.is_some() {
            return Ok(known);
        }
        if !known.decides(allowed) && known.least == 0 {
            let has_more = self.reaches(goal, goal.need + 1)?;
            known = known.and(if has_more { Span::MET } else { Span::at_least(1) });
        }
        if !known.decides(allowed) && known.most == NEVER && self.listed > PATIENCE {
            let has_enough = self.reaches(goal, goal.need)?;
            known = known.and(if has_enough { Span::at_most(SOME_DAY) } else { Span::MISSED });
        }
        Ok(known)
    }
}

/// The length of an unfinished goal, given the length of the one that needs a point more.
fn at_the_horizon(more: Span) -> Span {
    if more.most < NEVER { Span::MET } else { Span::at_least(1) }
}

/// The game's candidates, and then every move, since the quickest need not be a candidate.
pub(super) fn promising_first<G: Game>(
    game: &G,
    position: &G::Position,
) -> impl Iterator<Item = G::Move> {
    let bounds = game.bounds(position);
    let candidates = (bounds.start() < bounds.end()).then(|| game.candidates(position));
    candidates.into_iter().flatten().chain(game.moves(position))
}
