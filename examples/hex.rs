//! Hex on a 4×4 board, as a whole program: `cargo run --release --example hex -- solve --line`.
//!
//! X joins the top to the bottom, and O the left to the right. Squares are numbered from 0, row by row.

use grundy::Game;

const SIDE: u32 = 4;
const TOP: u16 = 0x000f;
const BOTTOM: u16 = 0xf000;
const LEFT: u16 = 0x1111;
const RIGHT: u16 = 0x8888;

struct Hex;

/// A bit for each square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Stones {
    x: u16,
    o: u16,
}

/// Whether a chain of `stones` runs from one edge to the other.
fn joins(stones: u16, from: u16, to: u16) -> bool {
    let mut reached = stones & from;
    loop {
        let (east, west) = (reached & !RIGHT, reached & !LEFT);
        let above = reached >> SIDE | east >> (SIDE - 1);
        let below = reached << SIDE | west << (SIDE - 1);
        let grown = stones & (reached | east << 1 | west >> 1 | above | below);
        if grown == reached {
            return reached & to != 0;
        }
        reached = grown;
    }
}

impl Game for Hex {
    type Position = Stones;
    type Move = u32;

    /// A chain ends the game, and the player to move has then lost.
    fn moves(&self, &Stones { x, o }: &Stones) -> impl IntoIterator<Item = u32> {
        let is_over = joins(x, TOP, BOTTOM) || joins(o, LEFT, RIGHT);
        (0..SIDE * SIDE).filter(move |square| !is_over && (x | o) >> square & 1 == 0)
    }

    fn play(&self, &Stones { x, o }: &Stones, square: &u32) -> Stones {
        if x.count_ones() == o.count_ones() {
            Stones { x: x | 1 << square, o }
        } else {
            Stones { x, o: o | 1 << square }
        }
    }

    /// This is all that `--checkpoint` needs.
    fn position_bytes(&self, Stones { x, o }: &Stones) -> Option<Vec<u8>> {
        Some([x.to_le_bytes(), o.to_le_bytes()].concat())
    }
}

fn main() -> std::process::ExitCode {
    grundy_cli::run_game(Hex, Stones::default())
}
