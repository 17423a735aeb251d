//! The genus.
//!
//! A move in G + \*2 leaves an option of G beside \*2, or G + \*1, or G. The value of G + \*1 is that of
//! G with its last bit changed. So each term of a genus is a mex of the term before and of the same term
//! of the options.
//!
//! Source: Conway, *On Numbers and Games*, chapter 12.

use std::{
    fmt,
    sync::{PoisonError, RwLock},
};

use grundy_core::Nimber;
use hashbrown::HashMap;

/// The nimber of a game G, with the misère nim values of G, G + \*2, G + \*2 + \*2 and so on.
///
/// It prints as `4^146`, or with larger terms as `8^(8,10)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    nimber: u32,
    misere: Vec<u32>,
}

fn mex(values: impl Iterator<Item = u32>) -> u32 {
    Nimber::mex(values.map(Nimber::from)).into()
}

impl Genus {
    /// The value in normal play.
    pub fn nimber(&self) -> u32 {
        self.nimber
    }

    /// The misère nim values, of which the last two alternate for ever. The first is 0 for a loss.
    pub fn misere(&self) -> &[u32] {
        &self.misere
    }

    fn term(&self, place: usize) -> u32 {
        let len = self.misere.len();
        self.misere[if place < len { place } else { len - 2 + (place - len) % 2 }]
    }

    fn of_options(options: &[&Self]) -> Self {
        let terms = |place| options.iter().map(move |option| option.term(place));
        let settled = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
        let repeats = |terms: &[u32]| matches!(terms, [.., before, _, last] if before == last);
        let mut misere = vec![if options.is_empty() { 1 } else { mex(terms(0)) }];
        while misere.len() <= settled || !repeats(&misere) {
            let last = misere[misere.len() - 1];
            misere.push(mex(terms(misere.len()).chain([last, last ^ 1])));
        }
        while repeats(&misere) {
            misere.pop();
        }
        Self { nimber: mex(options.iter().map(|option| option.nimber)), misere }
    }

    /// Whether its nimber and misère nim value are those of some position of Nim.
    pub(crate) fn is_like_nim(&self) -> bool {
        self.nimber == self.misere[0] || self.nimber + self.misere[0] == 1
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = Vec::from_iter(self.misere.iter().map(u32::to_string));
        let has_digits = self.misere.iter().all(|&term| term < 10);
        let exponent = if has_digits { terms.concat() } else { format!("({})", terms.join(",")) };
        f.pad(&format!("{}^{exponent}", self.nimber))
    }
}

/// Gives each genus a number, so that a search can remember it in four bytes.
#[derive(Default)]
pub struct Genera(RwLock<(Vec<Genus>, HashMap<Genus, u32>)>);

impl Genera {
    /// The genus that has a number.
    pub fn get(&self, number: u32) -> Genus {
        self.0.read().unwrap_or_else(PoisonError::into_inner).0[number as usize].clone()
    }

    /// The number of the genus of a game whose options have these.
    pub fn of_options(&self, options: impl Iterator<Item = u32>) -> u32 {
        let mut options = Vec::from_iter(options);
        options.sort_unstable();
        options.dedup();
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let genus =
            Genus::of_options(&Vec::from_iter(options.iter().map(|&it| &known.0[it as usize])));
        if let Some(&number) = known.1.get(&genus) {
            return number;
        }
        drop(known);
        let (list, numbers) = &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
        *numbers.entry(genus).or_insert_with_key(|genus| {
            list.push(genus.clone());
            list.len() as u32 - 1
        })
    }
}
