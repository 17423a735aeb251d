//! The moves of a rule that matter in one table.

use crate::{
    rule::{Vectors, multiples},
    shape::Shape,
};

/// A ray with no more multiples than this in a table is quicker as single vectors.
const SHORT_RAY: u64 = 4;

/// Each move takes `p` from the first heap and `q` from the second, written `(p, q)`.
#[derive(Clone)]
pub struct Moves {
    pub singles: Vec<(usize, usize)>,
    pub rays: Vec<(usize, usize)>,
    /// No value in the table is larger.
    pub largest: u64,
}

impl Moves {
    pub fn within(vectors: &Vectors, shape: Shape) -> Self {
        let corner = shape.corner();
        let fitting = vectors.singles.iter().filter(|&&single| multiples(single, corner) > 0);
        let mut singles = Vec::from_iter(fitting.copied());
        let mut rays = Vec::new();
        let mut along_rays = 0;
        for &(p, q) in &vectors.rays {
            let count = multiples((p, q), corner);
            // A ray needs sets for `p` whole rows, which is too many if each gets few values.
            if count <= SHORT_RAY || count < p {
                singles.extend((1..=count).map(|times| (times * p, times * q)));
            } else {
                rays.push((p, q));
                along_rays += count;
            }
        }
        singles.sort();
        singles.dedup();
        // A mex is at most the number of options, and the corner has the most.
        let options = singles.len() as u64 + along_rays;
        let largest = if shape.kind.is_outcomes() { 1 } else { options.max(1) };
        let narrowed = |list: Vec<(u64, u64)>| {
            list.into_iter().map(|(p, q)| (p as usize, q as usize)).collect()
        };
        Self { singles: narrowed(singles), rays: narrowed(rays), largest }
    }

    /// How many positions at the start of row `a` have no move.
    pub fn ended_in_row(&self, a: usize) -> usize {
        let usable = self.singles.iter().chain(&self.rays).filter(|&&(p, _)| p <= a);
        usable.map(|&(_, q)| q).min().unwrap_or(usize::MAX)
    }
}
