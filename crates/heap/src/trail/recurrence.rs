//! The rule by which each later value of a table follows from a window of those before it.

use crate::{
    engine::{BLOCK, Kernel, Mask, Values},
    families::Set,
    octal::{OctalTakes, Onward},
    subtraction::SubtractionKernel,
    tuning::{Streamed, Tuning},
};

pub(crate) enum Recurrence {
    Subtraction { amounts: Set, misere: bool, largest: usize },
    Octal { takes: OctalTakes, mask: Mask, last_rare: usize },
}

impl Recurrence {
    /// The recurrence of a rule, if it has one. An octal game has one only under a `sparse` space: a
    /// mask, and the last heap that is rare under it.
    pub fn of(tuning: &Tuning, misere: bool, sparse: Option<(Mask, usize)>) -> Option<Self> {
        Some(match tuning.streamed()? {
            Streamed::Subtraction(amounts, largest) => {
                Self::Subtraction { amounts: amounts.clone(), misere, largest }
            }
            Streamed::Octal(takes) => {
                let (mask, last_rare) = sparse.filter(|_| !misere)?;
                let is_sound =
                    mask.flipped.is_none_or(|at| Some(at) == Mask::flippable_at(&takes.split));
                is_sound.then(|| Self::Octal { takes: takes.clone(), mask, last_rare })?
            }
        })
    }

    /// How many values decide all the later ones.
    pub fn window(&self) -> usize {
        match self {
            Self::Subtraction { largest, .. } => *largest,
            Self::Octal { takes, last_rare, .. } => last_rare + takes.largest() + 1,
        }
    }

    /// How many values a kernel needs before the next. It may read or compute again a block more than
    /// the window.
    pub fn history(&self) -> usize {
        self.window().saturating_add(BLOCK)
    }

    /// The first heap for which it holds.
    pub fn head_len(&self) -> usize {
        if self.mask().is_some() { 2 * self.history() } else { self.history() }
    }

    /// The least depth within which an octal game's heaps can be certified: one that has all the rare
    /// heaps, and room for the kernel's batches.
    pub fn least_depth(&self) -> usize {
        (4 * self.history()).max(1 << 10)
    }

    /// The mask of an octal game, whose heaps must be certified.
    pub fn mask(&self) -> Option<Mask> {
        if let Self::Octal { mask, .. } = self { Some(*mask) } else { None }
    }

    /// A kernel for the heaps after `head`. With a `depth`, it certifies them.
    pub fn kernel(&self, head: &Values, depth: Option<usize>) -> Box<dyn Kernel> {
        match self {
            Self::Subtraction { amounts, misere, .. } => {
                Box::new(SubtractionKernel::new(amounts.clone(), *misere))
            }
            Self::Octal { takes, mask, .. } => {
                Box::new(Onward::new(takes.clone(), *mask, head, depth))
            }
        }
    }
}
