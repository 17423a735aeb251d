//! Connect Four.

mod bounds;
mod follow_up;
mod order;
#[cfg(test)]
mod tests;
mod text;
mod threats;
mod word;

use std::ops::RangeInclusive;

use grundy_core::{Error, Game, Result, Score};
pub use word::Word;

use crate::bytes;

/// Connect Four on a board of any size for which width × (height + 1) bits fit a [`Word`].
///
/// A move is a column, counted from 0. A win scores one more than the stones that the winner has
/// to spare, so on 7×6 it is 22 less the stones that the winner has played. A position is read from
/// the columns played, counted from 1, as in `4453`; past nine columns they need separators.
///
/// ```
/// use grundy_boards::{Board, ConnectFour};
/// use grundy_core::Negamax;
///
/// let game = ConnectFour::new(7, 6)?;
/// assert_eq!(Negamax::new(&game).value(&game.read("4455")?)?, 18);
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ConnectFour<W: Word = u64> {
    width: u32,
    height: u32,
    /// A column takes `height + 1` bits, from the bottom up. This is the first column.
    column: W,
    bottom: W,
    squares: W,
    /// The squares an even number of rows below the top row.
    even_from_top: W,
    /// The bits that have at least 1, 2, 4 and so on bits above them in their column.
    below: [W; 7],
    /// The steps between neighbours across and along both diagonals.
    directions: [u32; 3],
    /// The columns from the middle outwards, each with its bits.
    inside_out: Vec<(u8, W)>,
}

/// A position of [`ConnectFour`].
// The mover's stones, and a bit on top of each column. That is all in one word, for a small key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFourBoard<W: Word = u64>(W);

/// A position, unpacked.
#[derive(Clone, Copy)]
struct Stones<W> {
    mine: W,
    theirs: W,
    /// The lowest empty square of each column that has one.
    open: W,
}

impl<W: Word> Stones<W> {
    #[inline(always)]
    fn played(self) -> u32 {
        (self.mine | self.theirs).count()
    }
}

impl ConnectFour {
    /// A board that fits 64 bits, such as 7×6 or 8×7.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Self::sized(width, height)
    }
}

impl ConnectFour<u128> {
    /// A board that fits 128 bits, such as 9×7 or 11×10.
    pub fn large(width: usize, height: usize) -> Result<Self> {
        Self::sized(width, height)
    }
}

impl<W: Word> ConnectFour<W> {
    fn sized(width: usize, height: usize) -> Result<Self> {
        if width.min(height) == 0
            || width.saturating_mul(height.saturating_add(1)) > W::BITS as usize
        {
            let limit = format!(
                "each side must be at least 1, and width × (height + 1) at most {}",
                W::BITS
            );
            return Err(Error::input(format!("Connect Four cannot be {width}x{height}: {limit}")));
        }
        let (width, height) = (width as u32, height as u32);
        let rows = |wanted: &dyn Fn(u32) -> bool| {
            let bits = (0..width * (height + 1)).filter(|bit| wanted(bit % (height + 1)));
            bits.fold(W::default(), |word, bit| word | W::bit(bit))
        };
        let column = !W::default() >> (W::BITS - 1 - height);
        let mut inside_out: Vec<_> =
            (0..width).map(|at| (at as u8, column << (at * (height + 1)))).collect();
        inside_out.sort_by_key(|&(at, _)| (2 * u32::from(at) + 1).abs_diff(width));
        // A direction with no room for four is replaced by the vertical, which does no harm.
        let (across, slanted) = (width >= 4, width.min(height) >= 4);
        let directions = [(across, height + 1), (slanted, height), (slanted, height + 2)];
        Ok(Self {
            width,
            height,
            column,
            bottom: rows(&|row| row == 0),
            squares: rows(&|row| row < height),
            even_from_top: rows(&|row| row < height && (height - row) % 2 == 1),
            below: std::array::from_fn(|power| rows(&|row| row + (1 << power) <= height)),
            directions: directions.map(|(fits, step)| if fits { step } else { 1 }),
            inside_out,
        })
    }

    /// The empty board.
    pub fn start(&self) -> ConnectFourBoard<W> {
        ConnectFourBoard(self.bottom)
    }

    #[inline(always)]
    fn stones(&self, &ConnectFourBoard(key): &ConnectFourBoard<W>) -> Stones<W> {
        // Spread each column's top bit down to the floor.
        let spread =
            |filled: W, power: usize| filled | (filled >> (1 << power) & self.below[power]);
        let mut filled = spread(spread(spread(key, 0), 1), 2);
        if self.height > 7 {
            filled = (3..W::BITS.ilog2() as usize).fold(filled, spread);
        }
        let all = filled >> 1 & self.below[0];
        Stones { mine: key & all, theirs: !key & all, open: (filled ^ all) & self.squares }
    }

    #[inline(always)]
    fn has_four(&self, stones: W) -> bool {
        let fours = |step: u32| {
            let pairs = stones & stones >> step;
            pairs & pairs >> (2 * step)
        };
        let [across, down, up] = self.directions;
        (fours(1) | fours(across) | fours(down) | fours(up)).any()
    }

    /// The score of a win by the player who drops the stone after `played` others.
    #[inline(always)]
    fn win_after(&self, played: u32) -> Score {
        (Score::from(self.width * self.height) + 1 - Score::from(played)) >> 1
    }
}

impl<W: Word> Game for ConnectFour<W> {
    type Position = ConnectFourBoard<W>;
    type Move = u8;

    #[inline]
    fn moves(&self, board: &Self::Position) -> impl IntoIterator<Item = u8> {
        let Stones { theirs, open, .. } = self.stones(board);
        let width = if self.has_four(theirs) { 0 } else { self.width };
        (0..width)
            .filter(move |at| (open >> (at * (self.height + 1)) & self.column).any())
            .map(|at| at as u8)
    }

    #[inline(always)]
    fn play(&self, board: &Self::Position, &at: &u8) -> Self::Position {
        let Stones { mine, theirs, open } = self.stones(board);
        // Adding the top bit to itself moves it up, and leaves a stone of the player who waits.
        ConnectFourBoard(
            (board.0 ^ mine ^ theirs) + (open & self.column << (u32::from(at) * (self.height + 1))),
        )
    }

    #[inline]
    fn payoff(&self, board: &Self::Position) -> Score {
        let Stones { mine, theirs, .. } = self.stones(board);
        if self.has_four(theirs) { -self.win_after((mine | theirs).count() - 1) } else { 0 }
    }

    fn position_bytes(&self, board: &Self::Position) -> Option<Vec<u8>> {
        Some(bytes::of_number(&[self.width as u8, self.height as u8], board.0.into()))
    }

    /// A win scores a point less for each further stone that the winner needs.
    fn moves_left(&self, board: &Self::Position, margin: Score) -> Option<u32> {
        let Stones { mine, theirs, .. } = self.stones(board);
        let played = (mine | theirs).count();
        let moves = match margin {
            0 => Score::from(self.width * self.height - played),
            1.. => self.win_after(played).checked_sub(margin)?.checked_mul(2)? + 1,
            ..0 => (self.win_after(played + 1) + 1 + margin).checked_mul(2)?,
        };
        moves.try_into().ok()
    }

    #[inline(always)]
    fn canonical(&self, ConnectFourBoard(key): Self::Position) -> Self::Position {
        let (mut mirrored, mut column, mut distance) =
            (key, self.column, (self.width - 1) * (self.height + 1));
        for _ in 0..self.width / 2 {
            let difference = (key ^ key >> distance) & column;
            mirrored = mirrored ^ difference ^ difference << distance;
            (column, distance) =
                (column << (self.height + 1), distance.saturating_sub(2 * (self.height + 1)));
        }
        ConnectFourBoard(key.min(mirrored))
    }

    #[inline(always)]
    fn bounds(&self, board: &Self::Position) -> RangeInclusive<Score> {
        self.score_range(self.stones(board))
    }

    #[inline(always)]
    fn candidates(&self, board: &Self::Position) -> impl IntoIterator<Item = u8> {
        self.ranked_moves(self.stones(board))
    }
}
