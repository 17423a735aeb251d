//! Fibonacci Nim, solved by Whinihan (1963).

use grundy_core::{Error, Game, Impartial, Result};

use super::sizes;
use crate::{Board, Solved};

/// One heap: take at most twice what the other player just took.
///
/// A position is the heap and the most that may be taken, read as `31,18`. A heap alone is the start
/// of a game, where any amount but the whole may be taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct FibonacciNim;

fn after_taking(heap: u64, taken: u64) -> (u64, u64) {
    (heap - taken, taken.saturating_mul(2).min(heap - taken))
}

/// The last term when a number is written greedily as a sum of Fibonacci numbers.
fn smallest_term(mut number: u64) -> u64 {
    let (mut term, mut next) = (1, 2_u128);
    while next <= number.into() {
        (term, next) = (next, term + next);
    }
    while u128::from(number) != term {
        number -= if term < number.into() { term as u64 } else { 0 };
        (term, next) = (next - term, term);
    }
    number
}

impl Game for FibonacciNim {
    type Position = (u64, u64);
    type Move = (u64, u64);

    fn moves(&self, &(heap, most): &(u64, u64)) -> impl IntoIterator<Item = (u64, u64)> {
        (1..=most.min(heap)).map(move |taken| after_taking(heap, taken))
    }

    fn play(&self, _: &(u64, u64), left: &(u64, u64)) -> (u64, u64) {
        *left
    }

    fn position_bytes(&self, pair: &(u64, u64)) -> Option<Vec<u8>> {
        Some(sizes::pair_bytes(*pair))
    }
}

impl Impartial for FibonacciNim {}

impl Solved for FibonacciNim {
    /// Whoever can take the smallest term wins, since the next is more than twice as large.
    fn winning_move(&self, &(heap, most): &(u64, u64)) -> Option<(u64, u64)> {
        let taken = if most >= heap { heap } else { smallest_term(heap) };
        (1..=most).contains(&taken).then(|| after_taking(heap, taken))
    }

    fn search_size(&self, &(heap, _): &(u64, u64)) -> u64 {
        heap.checked_pow(3).map_or(u64::MAX, |cube| cube / 12)
    }
}

impl Board for FibonacciNim {
    fn takes_whole_lines(&self) -> bool {
        true
    }

    fn read(&self, text: &str) -> Result<(u64, u64)> {
        match sizes::read(text)?[..] {
            [heap] => Ok((heap, heap.saturating_sub(1))),
            [heap, most] => Ok((heap, most)),
            _ => Err(Error::input("write the heap and the most that may be taken, as in 31,18")),
        }
    }

    fn draw(&self, (heap, most): &(u64, u64)) -> String {
        format!("a heap of {heap}, from which up to {most} may be taken")
    }

    fn move_name(&self, _: &(u64, u64), &(heap, most): &(u64, u64)) -> String {
        sizes::write(&[heap, most])
    }

    /// It also takes `take 3`. A number alone could be what is taken or what is left, and is refused.
    fn find_move(&self, &(heap, most): &(u64, u64), name: &str) -> Option<(u64, u64)> {
        let after =
            |taken| (1..=most.min(heap)).contains(&taken).then(|| after_taking(heap, taken));
        let amount = name.trim().strip_prefix("take ");
        match (amount, &sizes::read(amount.unwrap_or(name)).ok()?[..]) {
            (Some(_), &[taken]) => after(taken),
            (None, &[left, next]) => {
                after(heap.checked_sub(left)?).filter(|it| it.1 == next.min(left))
            }
            _ => None,
        }
    }
}
