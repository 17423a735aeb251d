//! Staircase Nim.

use grundy_core::{Game, Impartial, Result};

use super::sizes;
use crate::{Board, Solved};

/// Coins on the steps of a staircase: move any number from one step to the one below. Those that
/// reach the floor are out of play.
///
/// A position is the coins on each step, from the one next to the floor, read as `3,4,1`. They may
/// all gather on one step, so the counts have 128 bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Staircase;

fn after_moving(steps: &[u128], step: usize, coins: u128) -> Vec<u128> {
    let mut left = steps.to_vec();
    left[step] -= coins;
    if step > 0 {
        left[step - 1] += coins;
    }
    left
}

/// It is Nim on the first, third, fifth… steps. Coins that come down to one of those can be passed on.
fn nimber(steps: &[u128]) -> u128 {
    steps.iter().step_by(2).fold(0, |sum, coins| sum ^ coins)
}

impl Game for Staircase {
    type Position = Vec<u128>;
    type Move = Vec<u128>;

    fn moves(&self, steps: &Vec<u128>) -> impl IntoIterator<Item = Vec<u128>> {
        let from =
            move |step: usize| (1..=steps[step]).map(move |coins| after_moving(steps, step, coins));
        (0..steps.len()).flat_map(from)
    }

    fn play(&self, _: &Vec<u128>, left: &Vec<u128>) -> Vec<u128> {
        left.clone()
    }

    fn position_bytes(&self, steps: &Vec<u128>) -> Option<Vec<u8>> {
        Some(steps.iter().flat_map(|coins| coins.to_le_bytes()).collect())
    }

    fn owned_bytes(&self, steps: &Vec<u128>) -> usize {
        size_of::<u128>() * steps.capacity()
    }
}

impl Impartial for Staircase {}

impl Solved for Staircase {
    fn winning_move(&self, steps: &Vec<u128>) -> Option<Vec<u128>> {
        let sum = nimber(steps);
        let step = (0..steps.len()).step_by(2).find(|&step| steps[step] ^ sum < steps[step])?;
        Some(after_moving(steps, step, steps[step] - (steps[step] ^ sum)))
    }

    /// A step can come to have its own coins and all those above it.
    fn search_size(&self, steps: &Vec<u128>) -> u64 {
        let (mut coins, mut positions) = (0_u128, 1_u128);
        for step in steps.iter().rev() {
            coins = coins.saturating_add(*step);
            positions = positions.saturating_mul(coins.saturating_add(1));
        }
        positions.saturating_mul(coins).try_into().unwrap_or(u64::MAX)
    }

    fn nimber(&self, steps: &Vec<u128>) -> Option<u64> {
        nimber(steps).try_into().ok()
    }
}

impl Board for Staircase {
    fn takes_whole_lines(&self) -> bool {
        true
    }

    fn read(&self, text: &str) -> Result<Vec<u128>> {
        Ok(sizes::read(text)?.into_iter().map(u128::from).collect())
    }

    fn draw(&self, steps: &Vec<u128>) -> String {
        format!("from the floor up, the steps have {}", sizes::write(steps))
    }

    fn move_name(&self, _: &Vec<u128>, left: &Vec<u128>) -> String {
        sizes::write(left)
    }

    fn find_move(&self, steps: &Vec<u128>, name: &str) -> Option<Vec<u128>> {
        let left = self.read(name).ok().filter(|left| left.len() == steps.len())?;
        let step = (0..steps.len()).find(|&step| left[step] < steps[step])?;
        (left == after_moving(steps, step, steps[step] - left[step])).then_some(left)
    }
}
