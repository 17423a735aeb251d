//! A memo with a place for every position, for a game that numbers them.
//!
//! It holds no keys and loses nothing. A cell is a code that the solver chooses, and 0 while nothing
//! is known. Cells are as narrow as the codes so far allow, which in most games is one byte. A code
//! that does not fit stops the search, which starts again on wider cells and finds its work in them.
//!
//! A search may visit a tiny part of a game. So a large array is made only once the search has done
//! enough to pay for it, and hash tables serve until then. They also serve if it does not fit.

use std::{
    fmt::Debug,
    sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed},
};

use super::{Budget, Path, hardware};
use crate::{Error, Game, Result};

/// An array for this many positions costs a few milliseconds, and is made at once.
const POSITIONS_AT_ONCE: usize = 1 << 24;

/// Beyond those, a node of search pays for this many cells. By then its hash table would have taken
/// about an eighth of the array's memory.
const CELLS_A_NODE: usize = 256;

/// One part in this many of the memory is left for the stacks.
const STACKS_SHARE: usize = 8;

enum Cells {
    One(Box<[AtomicU8]>),
    Two(Box<[AtomicU16]>),
    Four(Box<[AtomicU32]>),
    Eight(Box<[AtomicU64]>),
}

/// Evaluates an expression for cells of any width.
macro_rules! with_cells {
    ($any:expr, $cells:ident => $body:expr) => {
        match $any {
            Cells::One($cells) => $body,
            Cells::Two($cells) => $body,
            Cells::Four($cells) => $body,
            #[allow(clippy::useless_conversion, irrefutable_let_patterns)]
            Cells::Eight($cells) => $body,
        }
    };
}

/// A code for each position. Threads read and write it without locks.
pub(crate) struct Array {
    cells: Cells,
    /// The greatest code that did not fit, or 0.
    misfit: AtomicU64,
}

impl Array {
    /// The code for no value that an array can hold.
    pub const TOO_WIDE: u64 = u64::MAX;

    /// An empty array whose cells can hold `code`, if it fits in `room` bytes.
    fn new(len: usize, code: u64, room: usize) -> Option<Self> {
        let width = (code.max(1).ilog2() as usize / 8 + 1).next_power_of_two();
        if code == Self::TOO_WIDE || len.checked_mul(width)? > room {
            return None;
        }
        let cells = match width {
            1 => Cells::One(hardware::zeroed(len)?),
            2 => Cells::Two(hardware::zeroed(len)?),
            4 => Cells::Four(hardware::zeroed(len)?),
            _ => Cells::Eight(hardware::zeroed(len)?),
        };
        Some(Self { cells, misfit: 0.into() })
    }

    fn len(&self) -> usize {
        with_cells!(&self.cells, cells => cells.len())
    }

    fn bytes(&self) -> usize {
        with_cells!(&self.cells, cells => size_of_val(&**cells))
    }

    /// The place of a position with this number. It is out of range if the position has none.
    #[inline(always)]
    pub fn place(number: Option<usize>) -> usize {
        number.unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub fn prefetch(&self, place: usize) {
        with_cells!(&self.cells, cells => cells.get(place).into_iter().for_each(hardware::prefetch));
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> u64 {
        with_cells!(&self.cells, cells => cells.get(place).map_or(0, |it| it.load(Relaxed).into()))
    }

    /// Stores the code of `position`. If that fails, the search must stop.
    #[inline(always)]
    pub fn set(&self, place: usize, code: u64, position: &dyn Debug) -> Result<()> {
        if code != Self::TOO_WIDE && self.try_set(place, code).is_some() {
            return Ok(());
        }
        Err(self.refuse(place, code, position))
    }

    #[inline(always)]
    fn try_set(&self, place: usize, code: u64) -> Option<()> {
        with_cells!(&self.cells, cells => cells.get(place)?.store(code.try_into().ok()?, Relaxed));
        Some(())
    }

    #[cold]
    fn refuse(&self, place: usize, code: u64, position: &dyn Debug) -> Error {
        let count = self.len();
        if place < count {
            self.misfit.fetch_max(code, Relaxed);
            return start_again();
        }
        Error::misnumbered((place != Self::place(None)).then_some(place), count, position)
    }

    /// The array with cells that hold its misfit, if there is room. Its codes are kept if there is
    /// room for both arrays at once.
    fn widened(self, room: usize) -> Option<Self> {
        let (len, misfit) = (self.len(), self.misfit.load(Relaxed));
        let Some(wider) = Self::new(len, misfit, room.saturating_sub(self.bytes())) else {
            drop(self);
            return Self::new(len, misfit, room);
        };
        for place in (0..len).filter(|&place| self.get(place) != 0) {
            wider.try_set(place, self.get(place))?;
        }
        Some(wider)
    }
}

/// The error that stops a search so that its memo can change. [`ArrayMemo::must_change`] then holds,
/// and no caller sees it.
fn start_again() -> Error {
    Error::overflow("a cell of the memo")
}

/// A solver's array, if it has one, and the decision when to have one.
#[derive(Default)]
pub(crate) struct ArrayMemo {
    array: Option<Array>,
    /// While the array is put off: the nodes of this call at which it is due.
    due_at: Option<u64>,
    is_due: AtomicBool,
    /// Whether hash tables must serve for good.
    given_up: bool,
}

impl ArrayMemo {
    #[inline(always)]
    pub fn array(&self) -> Option<&Array> {
        self.array.as_ref()
    }

    /// Asking the game first lets the compiler drop the array's code from a game with no numbers.
    #[inline(always)]
    pub fn array_of(&self, game: &impl Game) -> Option<&Array> {
        game.position_count().and(self.array())
    }

    /// Stores the code of a position if there is an array. If this fails, the search must stop.
    #[inline(always)]
    pub fn keep<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        code: u64,
        budget: &Budget,
    ) -> Result<()> {
        match self.array_of(game) {
            Some(array) => array.set(Array::place(game.position_number(position)), code, position),
            None if game.position_count().is_some() => self.check_if_due(budget),
            None => Ok(()),
        }
    }

    pub fn bytes(&self) -> usize {
        self.array().map_or(0, Array::bytes)
    }

    pub fn stored(&self) -> u64 {
        let Some(Array { cells, .. }) = self.array() else { return 0 };
        with_cells!(cells, cells => cells.iter().filter(|it| it.load(Relaxed) != 0).count() as u64)
    }

    /// Makes, widens or gives up the array before a search of a game with `count` positions. The
    /// solver's earlier calls took `earlier_nodes`. Returns whether the array is new, and so the
    /// hash tables should be dropped.
    pub fn prepare(&mut self, count: Option<usize>, earlier_nodes: u64, budget: &Budget) -> bool {
        let Some(count) = count.filter(|_| !self.given_up) else { return false };
        let room = budget.memory() - budget.memory() / STACKS_SHARE;
        let at_once = budget.overrides().array_at_once.unwrap_or(POSITIONS_AT_ONCE);
        let price = (count.saturating_sub(at_once) / CELLS_A_NODE) as u64;
        let due_at = price.saturating_sub(earlier_nodes);
        let is_new = self.array.is_none();
        let array = match self.array.take() {
            None if budget.done() < due_at => {
                *self = Self { due_at: (count <= room).then_some(due_at), ..Self::default() };
                return false;
            }
            None => Array::new(count, 1, room),
            Some(array) if array.misfit.load(Relaxed) != 0 => {
                budget.overrides().note(Path::Widened);
                array.widened(room)
            }
            Some(array) => Some(array).filter(|array| array.bytes() <= room),
        };
        *self = Self { given_up: array.is_none(), array, ..Self::default() };
        is_new && !self.given_up
    }

    /// Stops a search on hash tables once it has paid for the array.
    #[inline(always)]
    pub fn check_if_due(&self, budget: &Budget) -> Result<()> {
        if self.due_at.is_some_and(|nodes| budget.done() >= nodes) {
            budget.overrides().note(Path::ArrayFellDue);
            self.is_due.store(true, Relaxed);
            return Err(start_again());
        }
        Ok(())
    }

    /// Whether the last search was stopped only so that it could be [prepared](Self::prepare) again.
    pub fn must_change(&self) -> bool {
        self.is_due.load(Relaxed) || self.array().is_some_and(|it| it.misfit.load(Relaxed) != 0)
    }
}
