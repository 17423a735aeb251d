//! One digit of a code: into how many heaps the rest may go, and of what sizes.

use std::{fmt, iter::successors};

use grundy_heap::{Heaps, Leaves};

/// What is asked of the sizes of two or more heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    Any,
    AllDifferent,
    NotAllEqual,
    AllEqual,
}

impl Sizes {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Any => "",
            Self::AllDifferent => "!",
            Self::NotAllEqual => "?",
            Self::AllEqual => "=",
        }
    }

    /// Every way to put `total` in `count` heaps of such sizes. The count is at least 2.
    fn partitions(self, total: u64, count: u64) -> impl Iterator<Item = Heaps> {
        let gap = u64::from(self == Self::AllDifferent);
        let first = match self {
            Self::AllEqual if !total.is_multiple_of(count) => None,
            // This is the last partition in order, so it has no successor.
            Self::AllEqual => completed(&[], (total / count).max(1), 0, total, count),
            _ => completed(&[], 1, gap, total, count),
        };
        let next = move |parts: &Vec<u64>| {
            let mut rest = parts[parts.len() - 1];
            (0..parts.len() - 1).rev().find_map(|index| {
                rest += parts[index];
                completed(&parts[..index], parts[index] + 1, gap, rest, count - index as u64)
            })
        };
        successors(first, next)
            .filter(move |parts| self != Self::NotAllEqual || parts.first() != parts.last())
            .map(Heaps::from_iter)
    }
}

/// `kept`, and then `rest` in `count` more parts: `least` and so on up by `gap`, and all that
/// remains in the last. It is `None` if the last would be too small.
fn completed(kept: &[u64], least: u64, gap: u64, rest: u64, count: u64) -> Option<Vec<u64>> {
    let steps = (gap * count).checked_mul(count - 1)? / 2;
    let spare = rest.checked_sub(least.checked_mul(count)?)?.checked_sub(steps)?;
    let mut parts = kept.to_vec();
    parts.extend((0..count).map(|index| least + index * gap));
    *parts.last_mut()? += spare;
    Some(parts)
}

/// The ways in which taking one amount may leave the rest. The default allows none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digit {
    /// For each count of heaps from 0 on, their sizes, or `None` if that count is not allowed.
    counts: Vec<Option<Sizes>>,
    /// The same for all larger counts.
    beyond: Option<Sizes>,
}

impl Digit {
    /// The digit in its normal form, in which the list of counts is as short as it can be.
    pub fn new(mut counts: Vec<Option<Sizes>>, beyond: Option<Sizes>) -> Self {
        counts.resize(counts.len().max(2), beyond);
        // Nothing can be asked of the sizes of fewer than two heaps.
        for sizes in counts[..2].iter_mut().flatten() {
            *sizes = Sizes::Any;
        }
        while counts.last() == Some(&beyond) {
            counts.pop();
        }
        if beyond.is_none() && counts.get(2..) == Some(&[Some(Sizes::NotAllEqual)]) {
            counts[2] = Some(Sizes::AllDifferent);
        }
        Self { counts, beyond }
    }

    pub fn of(ways: impl Iterator<Item = Leaves>) -> Self {
        let mut counts = vec![None; 4];
        for leaves in ways {
            if !leaves.are_unequal() {
                counts[leaves.count()] = Some(Sizes::Any);
            }
            counts[leaves.count()].get_or_insert(Sizes::AllDifferent);
        }
        Self::new(counts, None)
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    /// What is asked of so many heaps, if they are allowed.
    pub fn sizes(&self, count: u64) -> Option<Sizes> {
        self.counts.get(count as usize).copied().unwrap_or(self.beyond)
    }

    /// The family that leaves so many heaps as this digit allows, if there is one.
    pub fn family(&self, count: u64) -> Option<Leaves> {
        match (count, self.sizes(count)?) {
            (0, _) => Some(Leaves::Nothing),
            (1, _) => Some(Leaves::One),
            (2, Sizes::Any) => Some(Leaves::Two),
            (2, Sizes::AllDifferent | Sizes::NotAllEqual) => Some(Leaves::TwoUnequal),
            (3, Sizes::Any) => Some(Leaves::Three),
            (3, Sizes::AllDifferent) => Some(Leaves::ThreeUnequal),
            _ => None,
        }
    }

    /// Whether some of its moves are in no family.
    pub fn needs_listing(&self) -> bool {
        let is_listed = |count| self.sizes(count).is_some() && self.family(count).is_none();
        self.beyond.is_some() || (0..self.counts.len() as u64).any(is_listed)
    }

    /// The ways to leave `rest` in two or more heaps, with or without those that are in a family.
    pub fn splits(&self, rest: u64, with_families: bool) -> impl Iterator<Item = Heaps> + '_ {
        let most = if self.beyond.is_some() { rest } else { self.counts.len() as u64 };
        (2..=most)
            .filter(move |&count| with_families || self.family(count).is_none())
            .filter_map(move |count| Some(self.sizes(count)?.partitions(rest, count)))
            .flatten()
    }
}

impl fmt::Display for Digit {
    /// Checkpoints record it, so it must never change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut asked = self.counts.iter().skip(2).chain([&self.beyond]).flatten();
        if let Some(&shared) = asked.next().filter(|&&first| first != Sizes::Any)
            && asked.all(|&sizes| sizes == shared)
        {
            let unmarked = |sizes: &Option<Sizes>| sizes.map(|_| Sizes::Any);
            let plain =
                Self::new(self.counts.iter().map(unmarked).collect(), unmarked(&self.beyond));
            return write!(f, "{plain}{}", shared.mark());
        }
        let allowed = (0..).zip(&self.counts).filter_map(|(count, &sizes)| Some((count, sizes?)));
        let is_unmarked = allowed.clone().all(|(_, sizes)| sizes == Sizes::Any);
        match self.beyond {
            Some(_) if self.counts.is_empty() => f.write_str("*"),
            None if is_unmarked && self.counts.len() <= 4 => {
                write!(f, "{:X}", allowed.map(|(count, _)| 1 << count).sum::<u8>())
            }
            beyond => {
                let listed = allowed.map(|(count, sizes)| format!("{count}{}", sizes.mark()));
                let open = beyond.map(|sizes| format!("{}{}+", self.counts.len(), sizes.mark()));
                write!(f, "{{{}}}", listed.chain(open).collect::<Vec<_>>().join(","))
            }
        }
    }
}
