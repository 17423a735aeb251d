//! How often each value occurs among some heaps, in a form that can be added up.

use std::ops::Range;

use crate::engine::{Census, Mask, Values, widen};

/// The heaps of one value and one parity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Class {
    pub count: u64,
    /// The last of them, if there are any.
    pub last: u64,
}

/// Wins and losses that are kept as bits are only counted, as if all were at even heaps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    /// For each value up to the largest, its even and its odd heaps.
    pub classes: Vec<[Class; 2]>,
    /// The first heap that has the largest.
    pub max_at: u64,
}

impl Tally {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.classes[..])
    }

    /// Counts the heaps from `first` on, which come after all the others, and are at `places`.
    pub fn count(&mut self, values: &Values, places: Range<usize>, first: u64) {
        match values {
            Values::Bits(bits) => {
                let wins_from = |place: usize| {
                    let wins = bits.wins_from(place) << (place + 64).saturating_sub(places.end);
                    u64::from(wins.count_ones())
                };
                let wins: u64 = places.clone().step_by(64).map(wins_from).sum();
                self.classes.resize(2, Default::default());
                self.classes[0][0].count += places.len() as u64 - wins;
                self.classes[1][0].count += wins;
            }
            Values::U8(cells) => self.count_cells(&cells[places], first),
            Values::U16(cells) => self.count_cells(&cells[places], first),
            Values::U32(cells) => self.count_cells(&cells[places], first),
        }
    }

    fn count_cells<T: Copy + Ord + Into<u32>>(&mut self, cells: &[T], first: u64) {
        let Some(largest) = cells.iter().copied().reduce(Ord::max) else { return };
        if widen(largest) as usize >= self.classes.len() {
            self.classes.resize(widen(largest) as usize + 1, Default::default());
            self.max_at = first + cells.iter().take_while(|&&cell| cell != largest).count() as u64;
        }
        let classes = &mut self.classes[..];
        let mut note = |heap: u64, parity: usize, cell: T| {
            let class = &mut classes[widen(cell) as usize][parity];
            *class = Class { count: class.count + 1, last: heap };
        };
        // Taking an even and an odd heap together leaves no parity to work out.
        let (odd_start, cells) = cells.split_at(first as usize % 2);
        odd_start.iter().for_each(|&cell| note(first, 1, cell));
        let (pairs, even_end) = cells.as_chunks();
        let mut heap = first.next_multiple_of(2);
        for &[even, odd] in pairs {
            note(heap, 0, even);
            note(heap + 1, 1, odd);
            heap += 2;
        }
        even_end.iter().for_each(|&cell| note(heap, 0, cell));
    }

    /// Adds heaps that come after all of its own.
    pub fn add(&mut self, later: &Self) {
        self.add_copies(later, 0, 1, 0);
    }

    /// Adds `copies` of some heaps, of which the first is moved on by `shift`, and each other by `step`
    /// more. They come after all of its own.
    pub fn add_copies(&mut self, other: &Self, shift: u64, copies: u64, step: u64) {
        if copies > 0 && other.classes.len() > self.classes.len() {
            self.classes.resize(other.classes.len(), Default::default());
            self.max_at = other.max_at + shift;
        }
        // Every second copy has the same parities, so the last two stand for all.
        for copy in copies.saturating_sub(2)..copies {
            let (alike, shift) = (copy / 2 + 1, shift + copy * step);
            for (ours, theirs) in self.classes.iter_mut().zip(&other.classes) {
                for (parity, class) in theirs.iter().enumerate().filter(|it| it.1.count > 0) {
                    let ours = &mut ours[parity ^ (shift % 2) as usize];
                    *ours =
                        Class { count: ours.count + alike * class.count, last: class.last + shift };
                }
            }
        }
    }

    /// Each value that occurs, and how often.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        let counts = self.classes.iter().map(|[even, odd]| even.count + odd.count);
        (0..).zip(counts).filter(|&(_, count)| count > 0)
    }

    fn each_class(&self) -> impl Iterator<Item = (usize, u64, Class)> {
        let classes = self.classes.as_flattened().iter().enumerate();
        classes
            .filter(|it| it.1.count > 0)
            .map(|(index, &class)| (index / 2, index as u64 % 2, class))
    }

    /// The mask that makes fewest heaps rare, how many those are, and the last of them.
    pub fn best_mask(&self, split_takes: &[usize]) -> (Mask, u64, u64) {
        let mut census = Census::default();
        self.each_class()
            .for_each(|(value, parity, it)| census.add(parity, value as u32, it.count));
        let (mask, count) = census.best_mask(split_takes);
        let rare = self.each_class().filter(|&(value, parity, _)| mask.is_rare(value, parity));
        (mask, count, rare.map(|(.., class)| class.last).max().unwrap_or(0))
    }
}
