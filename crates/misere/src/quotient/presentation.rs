//! A monoid as people write it: generators, words and relations.
//!
//! The generators are the heaps that no position of smaller heaps is like. An element's word is its
//! least position. Any other product of generators has a least part that is no word, and a relation
//! rewrites that part as its word.

use std::fmt::Write;

use grundy_core::{Limits, Result, engine::Budget};

use super::monoid::Monoid;

/// A heap at which a misère quotient is larger than for the heap before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// The heap.
    pub heap: u64,
    /// The elements of the quotient of heaps up to that one.
    pub order: usize,
    /// How many of those are losing.
    pub losing: usize,
}

/// Generators are `a` to `z`, then `a1` to `z1`, and so on.
fn letter_name(letter: usize) -> String {
    let round = if letter < 26 { String::new() } else { (letter / 26).to_string() };
    format!("{}{round}", char::from(b'a' + (letter % 26) as u8))
}

/// A product of generators, which are given in rising order.
fn spell(letters: &[usize]) -> String {
    let mut text = String::from(if letters.is_empty() { "1" } else { "" });
    for run in letters.chunk_by(usize::eq) {
        text += &letter_name(run[0]);
        if run.len() > 1 {
            _ = write!(text, "^{}", run.len());
        }
    }
    text
}

impl Monoid {
    /// The generators of an element's least position, in rising order.
    fn word(&self, element: usize) -> Vec<usize> {
        let mut word = Vec::from_iter(self.ranking.steps(element).map(|(letter, _)| letter));
        word.reverse();
        word
    }

    fn element_of(&self, letters: &[usize]) -> usize {
        letters
            .iter()
            .fold(0, |element, &letter| self.machine.letters[letter].next[element] as usize)
    }

    /// An element as a product of generators, such as `ab^2`.
    pub fn name(&self, element: usize) -> String {
        spell(&self.word(element))
    }

    /// The element of each generator.
    pub fn generators(&self) -> Vec<usize> {
        self.machine.letters.iter().map(|letter| letter.next[0] as usize).collect()
    }

    /// Equations such as `b^3 = b`, from which all others follow.
    pub fn relations(&self) -> Vec<String> {
        let is_word = |letters: &[usize]| self.word(self.element_of(letters)) == letters;
        let mut relations = Vec::new();
        for letter in 0..self.machine.letters.len() {
            for mut product in (0..self.order()).map(|element| self.word(element)) {
                if product.last().is_some_and(|&last| last > letter) {
                    break;
                }
                product.push(letter);
                let without = |place: usize| [&product[..place], &product[place + 1..]].concat();
                if !is_word(&product) && (0..product.len()).all(|place| is_word(&without(place))) {
                    relations.push(format!(
                        "{} = {}",
                        spell(&product),
                        self.name(self.element_of(&product))
                    ));
                }
            }
        }
        relations
    }

    /// The smaller quotients that it contains. One can grow only at a generator.
    pub fn growth(&self) -> Result<Vec<Growth>> {
        // This is also wanted after a limit has ended the work, and takes little time.
        let budget = Budget::new(&Limits::new());
        let mut growth = Vec::<Growth>::new();
        for letter in &self.machine.letters {
            let labels = self.machine.up_to(letter.heap).reduced(&budget)?.0.labels;
            if labels.len() > growth.last().map_or(1, |last| last.order) {
                let losing = labels.iter().filter(|&&label| label == 0).count();
                growth.push(Growth { heap: letter.heap as u64, order: labels.len(), losing });
            }
        }
        Ok(growth)
    }
}
