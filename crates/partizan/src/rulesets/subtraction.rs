//! Partizan subtraction games.

use grundy_core::{Error, Result};

use super::opened::{Opened, Request, Visitor};
use crate::{Partizan, Side};

/// The largest heap in an expression.
const LARGEST_HEAP: u64 = 1_000_000;

/// How deep the search for one heap goes before it meets those already valued.
const MOVES_A_STRIDE: u64 = 1_000;

/// Each side takes from one heap an amount from its own set. A position is the size of the heap,
/// and a move is the amount.
#[derive(Clone, Debug)]
pub struct PartizanSubtraction([Vec<u64>; 2]);

impl PartizanSubtraction {
    /// The game with these amounts, none of which may be 0.
    pub fn new(left: impl Into<Vec<u64>>, right: impl Into<Vec<u64>>) -> Result<Self> {
        let mut sets = [left.into(), right.into()];
        for set in &mut sets {
            set.sort_unstable();
            set.dedup();
        }
        if sets.iter().any(|set| set.contains(&0)) {
            return Err(Error::input(
                "0 cannot be a move, because taking nothing never ends the game",
            ));
        }
        Ok(Self(sets))
    }

    /// Reads `LEFT|RIGHT|HEAP`.
    fn read(text: &str) -> Result<(Self, u64)> {
        let list = |text: &str| {
            text.split([',', ' ', '{', '}'])
                .filter(|it| !it.is_empty())
                .map(|it| it.parse().ok())
                .collect()
        };
        match text.split(['|', ';']).map(list).collect::<Option<Vec<Vec<u64>>>>().as_deref() {
            Some([left, right, heap]) if matches!(heap[..], [..=LARGEST_HEAP]) => {
                Ok((Self::new(&left[..], &right[..])?, heap[0]))
            }
            _ => Err(Error::input(format!(
                "write Left's amounts, Right's, and a heap of at most {LARGEST_HEAP}, as in 1,3|2,4|10"
            ))),
        }
    }
}

impl Partizan for PartizanSubtraction {
    type Position = u64;
    type Move = u64;

    fn moves(&self, heap: &u64, side: Side) -> impl IntoIterator<Item = u64> {
        self.0[side as usize].iter().copied().take_while(move |amount| amount <= heap)
    }

    fn play(&self, heap: &u64, _: Side, amount: &u64) -> u64 {
        heap - amount
    }

    fn position_bytes(&self, heap: &u64) -> Option<Vec<u8>> {
        Some(heap.to_le_bytes().into())
    }
}

impl PartizanSubtraction {
    fn draw(&self, heap: &u64) -> String {
        format!("a heap of {heap}; Left takes {:?} and Right takes {:?}", self.0[0], self.0[1])
    }

    /// Smaller heaps, in rising order, from each of which the next is not far.
    fn approach(&self, heap: u64) -> Vec<u64> {
        let least = self.0.iter().flatten().min().unwrap_or(&u64::MAX);
        let stride = least.saturating_mul(MOVES_A_STRIDE);
        (1..=heap / stride).rev().map(|strides| heap - strides * stride).collect()
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let (sets, heap) = PartizanSubtraction::read(text)?;
    let approach = sets.approach(heap);
    let opened = Opened::from_start(heap, sets, ["Left", "Right"], PartizanSubtraction::draw);
    Ok(visitor.visit(Opened { approach, ..opened }))
}
