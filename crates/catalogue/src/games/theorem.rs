//! Games that a theorem solves, at any size.

use std::path::Path;

use grundy_boards::{Board, LargeWythoff, Solved};
use grundy_core::{
    Error, Kept, Limits, Outcome, Result, Score, Start,
    distance::{self, Quickest, Request, Values},
    engine::Budget,
};
use grundy_grid::{TwoHeapTable, Vectors};
use grundy_heap::TableKind;

use super::{
    any::{AnyGame, Choice, Plain, by_nimbers},
    strategy::{Asked, Strategy, Worth},
};
use crate::aim::Aim;

/// Sizes of search: one that is done for a nimber or a quick win, in a fraction of a second, and the
/// largest that is begun when the answer needs it.
const SMALL_SEARCH: u64 = 10_000_000;
const LARGEST_SEARCH: u64 = 1 << 50;

/// The most moves that are given for a position or in a line.
const MOST_LISTED: usize = 1_000_000;

/// The most cells in a table that is made for a nimber of Wythoff's game, and its longest side.
const LARGEST_TABLE: u64 = 1 << 25;
const LONGEST_SIDE: u64 = 1 << 16;

impl<'a> AnyGame<'a> {
    /// A game with a theorem, which gives outcomes and winning moves in normal play.
    pub fn solved<B: Board + Solved + 'a>(board: B) -> Self {
        let choose: Choice<B> = |aim, limits| Box::new(ByTheorem::new(aim, limits));
        Self::of(Plain { board, choose, remembers_all: false })
    }

    /// Wythoff's game, whose nimbers come from its table.
    pub(super) fn wythoff() -> Self {
        let choose: Choice<LargeWythoff> = |aim, limits| {
            let mut table = WythoffTable { table: None, limits: limits.clone() };
            let more_nimbers = Box::new(move |&heaps: &_| table.nimber(heaps));
            Box::new(ByTheorem { more_nimbers, ..ByTheorem::new(aim, limits) })
        };
        Self::of(Plain { board: LargeWythoff, choose, remembers_all: false })
    }
}

type Nimbers<P> = Box<dyn FnMut(&P) -> Result<Option<u64>>>;

struct ByTheorem<'a, B: Board> {
    search: Box<dyn Strategy<B> + 'a>,
    /// Whether every question goes to the search, as in misère play or with a checkpoint.
    only_searches: bool,
    /// A quicker way than the search to those that the theorem does not give.
    more_nimbers: Nimbers<B::Position>,
}

impl<'a, B: Board + Solved> ByTheorem<'a, B> {
    fn new(aim: Aim<'a, B>, limits: &Limits) -> Self {
        let more_nimbers = Box::new(|_: &_| Ok(None));
        Self { search: by_nimbers(aim, limits), only_searches: aim.misere, more_nimbers }
    }

    /// The search, if it is to answer and the position is not far too large for it.
    fn search(
        &mut self,
        game: &B,
        position: &B::Position,
    ) -> Result<Option<&mut (dyn Strategy<B> + 'a)>> {
        if self.only_searches && game.search_size(position) > LARGEST_SEARCH {
            return Err(Error::overflow("a search of so large a position"));
        }
        Ok(self.only_searches.then_some(&mut *self.search))
    }

    fn worth(&mut self, game: &B, position: &B::Position) -> Result<Worth> {
        let nimber = match game.nimber(position) {
            None => (self.more_nimbers)(position)?,
            known => known,
        };
        if nimber.is_none() && game.search_size(position) <= SMALL_SEARCH {
            return Ok(self.search.values(game, std::slice::from_ref(position))?[0]);
        }
        Ok(Worth { nimber, value: value(game, position) })
    }
}

fn value<B: Solved>(game: &B, position: &B::Position) -> Score {
    let is_won = game.winning_move(position).is_some();
    Worth::of_outcome(if is_won { Outcome::Win } else { Outcome::Loss }).value
}

/// The winning move, or else the first.
fn best_move<B: Solved>(game: &B, position: &B::Position) -> Option<B::Move> {
    game.winning_move(position).or_else(|| game.moves(position).into_iter().next())
}

/// The items, unless there are too many to list `what` they are.
fn listed<T>(
    items: impl Iterator<Item = T>,
    what: &str,
    mut go_on: impl FnMut() -> Result<()>,
) -> Result<Vec<T>> {
    let items = items.take(MOST_LISTED + 1).map(|item| go_on().map(|()| item));
    match items.collect::<Result<Vec<T>>>()? {
        items if items.len() <= MOST_LISTED => Ok(items),
        _ => Err(Error::overflow(format!("{what} of over {MOST_LISTED} moves"))),
    }
}

impl<B: Board + Solved> Strategy<B> for ByTheorem<'_, B> {
    fn values(&mut self, game: &B, positions: &[B::Position]) -> Result<Vec<Worth>> {
        if let Some(largest) = positions.iter().max_by_key(|position| game.search_size(position))
            && let Some(search) = self.search(game, largest)?
        {
            return search.values(game, positions);
        }
        positions.iter().map(|position| self.worth(game, position)).collect()
    }

    fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    fn checkpoint(&mut self, path: &Path, start: Start<B::Position>) -> Result<Kept> {
        self.only_searches = true;
        self.search.checkpoint(path, start)
    }

    fn range(&self) -> Values {
        self.search.range()
    }

    fn value_between(
        &mut self,
        game: &B,
        position: &B::Position,
        window: (Score, Score),
    ) -> Result<Score> {
        match self.search(game, position)? {
            Some(search) => search.value_between(game, position, window),
            None => Ok(value(game, position).clamp(window.0, window.1)),
        }
    }

    fn move_values(&mut self, game: &B, position: &B::Position) -> Result<Vec<(B::Move, Score)>> {
        if let Some(search) = self.search(game, position)? {
            return search.move_values(game, position);
        }
        let valued = |mv| (-value(game, &game.play(position, &mv)), mv);
        let moves = game.moves(position).into_iter().map(valued).map(|(value, mv)| (mv, value));
        listed(moves, "a list", || Ok(()))
    }

    fn quickest(
        &mut self,
        aim: Aim<B>,
        start: &B::Position,
        request: Request,
        budget: &Budget,
    ) -> Result<Quickest<B::Move>> {
        let game = aim.game;
        let size = game.search_size(start);
        if request.allowance.is_none() && size > LARGEST_SEARCH {
            return Err(Error::overflow("a search for the distance of so large a position"));
        } else if self.only_searches || request.allowance.is_none() || size <= SMALL_SEARCH {
            return distance::quickest(
                &aim,
                &mut Asked { game, strategy: self },
                start,
                request,
                budget,
            );
        }
        let mut position = start.clone();
        let line = std::iter::from_fn(|| {
            best_move(game, &position).inspect(|mv| position = game.play(&position, mv))
        });
        let line = line.take(if request.whole_line { usize::MAX } else { 1 });
        let moves = listed(line, "a line", || budget.check())?;
        Ok(Quickest { distance: None, is_won: value(game, start) > 0, moves })
    }
}

struct WythoffTable {
    table: Option<TwoHeapTable<'static>>,
    limits: Limits,
}

impl WythoffTable {
    /// A nimber from the table, which is made larger if that is cheap and fits.
    fn nimber(&mut self, (a, b): (u64, u64)) -> Result<Option<u64>> {
        let (small, large) = (a.min(b), a.max(b));
        let is_cheap =
            |&(a, b): &(u64, u64)| b < LONGEST_SIDE && (a + 1) * (b + 1) <= LARGEST_TABLE;
        if self.table.as_ref().is_none_or(|table| table.get(small, large).is_none()) {
            // Doubling spares a list of rising positions a new table for each.
            let (rows, columns) = self.table.as_ref().map_or((0, 0), TwoHeapTable::corner);
            let grown =
                |had: u64, needed: u64| if needed > had { needed.max(2 * had) } else { had };
            let corners = [(grown(rows, small), grown(columns, large)), (small, large)];
            let Some(corner) = corners.into_iter().find(is_cheap) else { return Ok(None) };
            let rule = "wythoff".parse::<Vectors>()?.into();
            let table = TwoHeapTable::of(rule, TableKind::Nimbers, corner).limits(&self.limits);
            match self.table.insert(table).fill() {
                Err(Error::Memory { .. }) => self.table = None,
                filled => filled?,
            }
        }
        Ok(self.table.as_ref().and_then(|table| table.get(small, large)).map(u64::from))
    }
}
