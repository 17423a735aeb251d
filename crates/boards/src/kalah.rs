//! Kalah.

use std::ops::RangeInclusive;

use grundy_core::{Error, Game, Result, Score};
use smallvec::SmallVec;

use crate::{Board, board::replay};

const MOST_HOLES: usize = 8;

/// Kalah, with up to 8 holes a side and 255 seeds in all.
///
/// A last seed in the mover's store gives another turn. A last seed in an empty hole of the mover's
/// captures, if there are seeds opposite. When either side is empty, each player banks their own.
///
/// A move is a hole, counted from 0 towards the mover's store. A position is read from the holes
/// played, counted from 1, as in `36`; or as `4,0,5|3,3,3`, the mover's holes and then the other's.
#[derive(Clone, Copy, Debug)]
pub struct Kalah {
    holes: usize,
    seeds: u8,
}

/// A position of [`Kalah`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KalahBoard {
    /// The mover's holes and the other player's, each in the order of sowing.
    sides: [[u8; MOST_HOLES]; 2],
    stores: [u8; 2],
    north_moves: bool,
}

impl KalahBoard {
    #[inline]
    fn seeds(&self, side: usize) -> Score {
        self.sides[side].iter().map(|&seeds| Score::from(seeds)).sum()
    }
}

impl Kalah {
    /// The game with this many holes on each side and seeds in each hole.
    pub fn new(holes: usize, seeds: usize) -> Result<Self> {
        if !(1..=MOST_HOLES).contains(&holes)
            || !(1..=255).contains(&seeds.saturating_mul(2 * holes))
        {
            return Err(Error::input(
                "Kalah needs from 1 to 8 holes a side, and from 1 to 255 seeds in all",
            ));
        }
        Ok(Self { holes, seeds: seeds as u8 })
    }

    /// The first position, in which South moves.
    pub fn start(&self) -> KalahBoard {
        let side = std::array::from_fn(|hole| if hole < self.holes { self.seeds } else { 0 });
        KalahBoard { sides: [side; 2], stores: [0; 2], north_moves: false }
    }

    /// The board after sowing from `hole`, still from the mover's side.
    #[inline]
    fn sow(&self, mut board: KalahBoard, hole: u8) -> KalahBoard {
        let (holes, mut place) = (self.holes, usize::from(hole));
        // The places are the mover's holes, the mover's store, and the other holes.
        for _ in 0..std::mem::take(&mut board.sides[0][place]) {
            place = if place == 2 * holes { 0 } else { place + 1 };
            match place.checked_sub(holes) {
                None => board.sides[0][place] += 1,
                Some(0) => board.stores[0] += 1,
                Some(past) => board.sides[1][past - 1] += 1,
            }
        }
        if place < holes && board.sides[0][place] == 1 && board.sides[1][holes - 1 - place] > 0 {
            board.stores[0] += 1 + std::mem::take(&mut board.sides[1][holes - 1 - place]);
            board.sides[0][place] = 0;
        }
        board
    }

    fn read_holes(&self, sides: [&str; 2]) -> Result<KalahBoard> {
        let mut board = self.start();
        for (side, text) in sides.into_iter().enumerate() {
            let counts: Vec<_> = text.split([',', ' ']).filter(|count| !count.is_empty()).collect();
            if counts.len() != self.holes {
                return Err(Error::input(format!(
                    "side {} has {} holes, not {}",
                    side + 1,
                    counts.len(),
                    self.holes
                )));
            }
            for (hole, count) in counts.into_iter().enumerate() {
                let fault = |_| {
                    Error::input(format!(
                        "side {}, hole {} is not a number from 0 to 255",
                        side + 1,
                        hole + 1
                    ))
                };
                board.sides[side][hole] = count.parse().map_err(fault)?;
            }
        }
        if board.seeds(0) + board.seeds(1) > 255 {
            Err(Error::input("there are more than 255 seeds"))
        } else {
            Ok(board)
        }
    }
}

impl Game for Kalah {
    type Position = KalahBoard;
    type Move = u8;

    #[inline]
    fn moves(&self, board: &KalahBoard) -> impl IntoIterator<Item = u8> {
        let holes = if board.sides[1] == [0; MOST_HOLES] { 0 } else { self.holes as u8 };
        (0..holes).filter(|&hole| board.sides[0][usize::from(hole)] > 0)
    }

    #[inline]
    fn play(&self, board: &KalahBoard, hole: &u8) -> KalahBoard {
        let mut next = self.sow(*board, *hole);
        if !self.moves_again(board, hole) {
            next.sides.reverse();
            next.stores.reverse();
            next.north_moves ^= true;
        }
        next
    }

    fn payoff(&self, board: &KalahBoard) -> Score {
        board.seeds(0) - board.seeds(1)
    }

    #[inline]
    fn reward(&self, board: &KalahBoard, hole: &u8) -> Score {
        (self.sow(*board, *hole).stores[0] - board.stores[0]).into()
    }

    #[inline]
    fn moves_again(&self, board: &KalahBoard, &hole: &u8) -> bool {
        (u32::from(hole) + u32::from(board.sides[0][usize::from(hole)]))
            % (2 * self.holes as u32 + 1)
            == self.holes as u32
    }

    fn position_bytes(&self, board: &KalahBoard) -> Option<Vec<u8>> {
        let [mine, theirs] = board.sides.each_ref().map(|side| &side[..self.holes]);
        Some([mine, theirs, &board.stores, &[board.north_moves.into()]].concat())
    }

    /// What is banked, and by whom, has no bearing on the rest of the game.
    #[inline]
    fn canonical(&self, board: KalahBoard) -> KalahBoard {
        KalahBoard { stores: [0; 2], north_moves: false, ..board }
    }

    #[inline]
    fn bounds(&self, board: &KalahBoard) -> RangeInclusive<Score> {
        let seeds = board.seeds(0) + board.seeds(1);
        -seeds..=seeds
    }

    /// Extra turns, then the largest gains, each from the store outwards.
    #[inline]
    fn candidates(&self, board: &KalahBoard) -> impl IntoIterator<Item = u8> {
        let rank = |hole| (self.moves_again(board, &hole), self.reward(board, &hole), hole);
        let mut ranked: SmallVec<[_; MOST_HOLES]> =
            self.moves(board).into_iter().map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().rev().map(|(.., hole)| hole)
    }
}

impl Board for Kalah {
    fn read(&self, text: &str) -> Result<KalahBoard> {
        match text.split_once(['|', '/']) {
            Some((mover, other)) => self.read_holes([mover, other]),
            None => replay(self, self.start(), text, true, |_| {
                format!("it is not a hole from 1 to {} with seeds in it", self.holes)
            }),
        }
    }

    fn draw(&self, board: &KalahBoard) -> String {
        let (north, south) = (usize::from(!board.north_moves), usize::from(board.north_moves));
        let row = |cell: &dyn Fn(usize) -> usize| {
            (0..self.holes).map(|hole| format!("{:>4}", cell(hole))).collect::<String>()
        };
        [
            format!("hole       {}", row(&|hole| self.holes - hole)),
            format!(
                "North [{:>3}]{}",
                board.stores[north],
                row(&|hole| board.sides[north][self.holes - 1 - hole].into())
            ),
            format!(
                "South      {} [{:>3}]",
                row(&|hole| board.sides[south][hole].into()),
                board.stores[south]
            ),
            format!("hole       {}", row(&|hole| hole + 1)),
        ]
        .join("\n")
    }

    fn move_name(&self, _: &KalahBoard, hole: &u8) -> String {
        (hole + 1).to_string()
    }

    fn mover(&self, board: &KalahBoard) -> Option<&str> {
        Some(if board.north_moves { "North" } else { "South" })
    }

    fn banked(&self, board: &KalahBoard) -> Option<Score> {
        Some(Score::from(board.stores[0]) - Score::from(board.stores[1]))
    }
}
