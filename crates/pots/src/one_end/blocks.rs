//! Where shortcuts are kept, and when one is worth recording.
//!
//! A block is a power of two of places that ends at a multiple of its length. A sweep that none of
//! a block's shortcuts fits crosses its two halves instead, so it walks only where it differs.

use grundy_core::{Result, engine::Budget};
use hashbrown::HashMap;

use super::shortcut::{Shortcut, Sweep};

/// The shortest block, in longest turns. Trying all of a block's shortcuts costs a few turns' steps.
const TURNS_IN_BLOCK: usize = 16;

/// Below this many places, finding a shortcut costs more than walking.
const FEWEST_PLACES: usize = 32;

/// Beyond this many bytes, it is better to forget the blocks that sweeps have left behind.
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Block {
    /// The most recently used first.
    shortcuts: Vec<Shortcut>,
    /// The steps that sweeps have spent here for want of a shortcut, since the last was recorded.
    wasted: usize,
    /// How many were recorded since one last fitted. Each doubles the waste that the next awaits.
    in_vain: u32,
}

pub(super) struct Blocks {
    /// By end and length.
    blocks: HashMap<(usize, usize), Block>,
    shortest: usize,
    /// The most shortcuts in a block.
    kept: usize,
    limit: usize,
    used: usize,
}

impl Blocks {
    /// An entry, in a hash table as that doubles.
    const BYTES_PER_BLOCK: usize = 4 * size_of::<((usize, usize), Block)>();

    /// For sweeps of up to `width` stops, in at most `spare` bytes.
    pub fn new(width: usize, spare: usize) -> Self {
        Self {
            blocks: HashMap::new(),
            shortest: (TURNS_IN_BLOCK * width).next_power_of_two().max(FEWEST_PLACES),
            // Sweeps that always take the most fall into a class for each place in a round of turns.
            kept: 4 * width + 4,
            limit: spare.min(MOST_BYTES),
            used: 0,
        }
    }

    /// Takes a sweep that has just started back to the place `to`.
    pub fn go_back(&mut self, sweep: &mut Sweep, to: usize, budget: &Budget) -> Result<()> {
        if self.used > self.limit - self.limit / 16 {
            self.blocks = HashMap::new();
            self.used = 0;
        }
        let start = sweep.place();
        while let ahead @ 1.. = sweep.place() - to {
            // Sweeps agree for about as far as they have come, so no block is longer than that.
            let behind = start - sweep.place();
            let places = 1 << sweep.place().trailing_zeros().min(ahead.min(behind.max(1)).ilog2());
            if places >= self.shortest {
                self.cross(sweep, places, budget)?;
            } else {
                sweep.walk(ahead.min((sweep.place() - 1) % self.shortest + 1), budget)?;
            }
        }
        Ok(())
    }

    /// Takes `sweep` back over a block, and returns about how many steps that was worth.
    fn cross(&mut self, sweep: &mut Sweep, places: usize, budget: &Budget) -> Result<usize> {
        let key = (sweep.place(), places);
        if !self.blocks.contains_key(&key) {
            let has_room = self.limit - self.used >= Self::BYTES_PER_BLOCK;
            if !has_room || self.blocks.try_reserve(1).is_err() {
                return sweep.walk(places, budget).map(|()| places);
            }
            self.used += Self::BYTES_PER_BLOCK;
        }
        let block = self.blocks.entry(key).or_default();
        if let Some(index) = block.shortcuts.iter().position(|shortcut| shortcut.fits(sweep)) {
            block.shortcuts[index].take(sweep);
            block.shortcuts[..=index].rotate_right(1);
            block.in_vain = 0;
            return Ok(self.shortest / 4);
        }
        if block.wasted >> block.in_vain >= places {
            block.wasted = 0;
            block.in_vain += 1;
            if let Some(new) = Shortcut::record(sweep, places, self.limit - self.used, budget)? {
                self.used += new.bytes();
                block.shortcuts.insert(0, new);
            }
            let oldest = block.shortcuts.drain(self.kept.min(block.shortcuts.len())..);
            self.used -= oldest.map(|shortcut| shortcut.bytes()).sum::<usize>();
            return Ok(places);
        }
        if places == self.shortest {
            block.wasted += places;
            return sweep.walk(places, budget).map(|()| places);
        }
        let steps =
            self.cross(sweep, places / 2, budget)? + self.cross(sweep, places / 2, budget)?;
        self.blocks.entry(key).and_modify(|block| block.wasted += steps);
        Ok(steps)
    }
}
