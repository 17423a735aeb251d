//! Moore's Nim (1910).

use grundy_core::{Error, Game, Impartial, Result};

use super::sizes;
use crate::{Board, Solved};

/// Nim in which a move takes any amounts from up to K heaps.
#[derive(Clone, Copy, Debug)]
pub struct MooreNim {
    most: usize,
}

impl MooreNim {
    /// A move takes from at least one heap, and at `most` so many.
    pub fn new(most: usize) -> Result<Self> {
        let refusal = || Error::input("a move must be able to take from at least one heap");
        (most > 0).then_some(Self { most }).ok_or_else(refusal)
    }

    /// The move after `left`, counting down as an odometer does, with the first heap the fastest.
    fn next_move(&self, heaps: &[u64], left: &[u64]) -> Option<Vec<u64>> {
        let mut changed_later = heaps.iter().zip(left).filter(|(heap, left)| heap != left).count();
        let place = (0..heaps.len()).find(|&place| {
            changed_later -= usize::from(heaps[place] != left[place]);
            left[place] > 0 && changed_later < self.most
        })?;
        Some([&heaps[..place], &[left[place] - 1], &left[place + 1..]].concat())
    }
}

impl Game for MooreNim {
    type Position = Vec<u64>;
    type Move = Vec<u64>;

    fn moves(&self, heaps: &Vec<u64>) -> impl IntoIterator<Item = Vec<u64>> {
        std::iter::successors(self.next_move(heaps, heaps), |left| self.next_move(heaps, left))
    }

    fn play(&self, _: &Vec<u64>, left: &Vec<u64>) -> Vec<u64> {
        left.clone()
    }

    fn canonical(&self, mut heaps: Vec<u64>) -> Vec<u64> {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        heaps
    }

    fn position_bytes(&self, heaps: &Vec<u64>) -> Option<Vec<u8>> {
        Some([self.most as u64].iter().chain(heaps).flat_map(|size| size.to_le_bytes()).collect())
    }

    fn owned_bytes(&self, heaps: &Vec<u64>) -> usize {
        size_of::<u64>() * heaps.capacity()
    }
}

impl Impartial for MooreNim {}

impl Solved for MooreNim {
    /// A position is lost if each binary digit is 1 in a multiple of K + 1 heaps. The digits are mended
    /// from the highest down. Once a heap has lost a digit, its lower ones can be anything.
    fn winning_move(&self, heaps: &Vec<u64>) -> Option<Vec<u64>> {
        let modulus = self.most.saturating_add(1);
        let mut left = heaps.clone();
        let mut lowered = Vec::new();
        for digit in (0..u64::BITS).rev().map(|place| 1 << place) {
            let ones = Vec::from_iter((0..left.len()).filter(|&place| left[place] & digit != 0));
            let excess = ones.len() % modulus;
            match lowered.get(..modulus - excess) {
                Some(raised) => raised.iter().for_each(|&place: &usize| left[place] |= digit),
                None => {
                    ones[..excess].iter().for_each(|&place| left[place] &= !(digit | (digit - 1)));
                    lowered.extend(&ones[..excess]);
                }
            }
        }
        (!lowered.is_empty()).then_some(left)
    }

    fn search_size(&self, heaps: &Vec<u64>) -> u64 {
        let positions =
            heaps.iter().map(|heap| heap.saturating_add(1)).fold(1, u64::saturating_mul);
        positions.saturating_pow(2)
    }
}

impl Board for MooreNim {
    fn takes_whole_lines(&self) -> bool {
        true
    }

    fn read(&self, text: &str) -> Result<Vec<u64>> {
        sizes::read(text)
    }

    fn draw(&self, heaps: &Vec<u64>) -> String {
        format!("heaps of {}; a move takes from up to {} of them", sizes::write(heaps), self.most)
    }

    fn move_name(&self, _: &Vec<u64>, left: &Vec<u64>) -> String {
        sizes::write(left)
    }

    fn find_move(&self, heaps: &Vec<u64>, name: &str) -> Option<Vec<u64>> {
        let left = sizes::read(name).ok().filter(|left| left.len() == heaps.len())?;
        let changed = heaps.iter().zip(&left).filter(|(heap, left)| heap != left).count();
        let none_grows = heaps.iter().zip(&left).all(|(heap, left)| heap >= left);
        (none_grows && (1..=self.most).contains(&changed)).then_some(left)
    }
}
