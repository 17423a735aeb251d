//! The automaton's states: the carries left by adding up an option, lowest bit first.
//!
//! A state stands for all the pairs (x, v) that some laps xᵢ of its parts, and some y, give in
//!
//! ```text
//! x = size + x₁ + x₂ + x₃ + stride·y
//! v = fixed XOR (carry₁ + rise·x₁) XOR (carry₂ + rise·x₂) XOR (carry₃ + rise·x₃)
//! ```
//!
//! where x is the laps of the heap, v the high bits of the option's value, and y the number of times
//! that a repeating amount has gone round. A guess of the lowest bit of each unknown settles the
//! lowest bits of x and v, and halving leaves equations of the same form. No carry ever grows past
//! both its first value and what one step adds to it, so the states are finite in number.

use super::claim::Claim;

/// A guess has a bit for each of three parts, and then this one for the amount.
const AMOUNT_BIT: u8 = 1 << 3;

/// A bit of a heap's laps, and the bit of an option's value in the same place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Symbol {
    pub lap: bool,
    pub value: bool,
}

impl Symbol {
    pub const ALL: [Self; 4] = [
        Self { lap: false, value: false },
        Self { lap: false, value: true },
        Self { lap: true, value: false },
        Self { lap: true, value: true },
    ];

    /// Its place in `ALL`.
    pub fn index(self) -> usize {
        2 * usize::from(self.lap) + usize::from(self.value)
    }
}

/// A part of an option, whose laps are still to be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Part {
    pub carry: u32,
    /// It must differ from the other tied parts, and so far it is the same as them.
    pub tied: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub size: u32,
    /// Whether the amount is in the code's repeating end. If not, y is 0.
    pub repeats: bool,
    /// The XOR of the parts in the preperiod, which have no laps.
    pub fixed: u32,
    pub parts: [Option<Part>; 3],
}

impl State {
    /// The one state that stands for all that differ from this only in the order of their parts.
    pub fn sorted(mut self) -> Self {
        self.parts.sort_unstable();
        self
    }

    /// The v that it gives with x = 0, if any.
    pub fn resting_value(&self) -> Option<u32> {
        let mut parts = self.parts.iter().flatten();
        let value =
            parts.try_fold(self.fixed, |all, part| (!part.tied).then_some(all ^ part.carry));
        value.filter(|_| self.size == 0)
    }

    /// Whether it gives x = 0 and v = 0, so that a run may end here.
    pub fn accepts(&self) -> bool {
        self.resting_value() == Some(0)
    }

    /// Its guesses, with those that keep the amount small first, and then the earlier parts.
    pub fn guesses(&self) -> impl Iterator<Item = u8> + use<> {
        let parts = (0..3).filter(|&place| self.parts[place].is_some()).map(Self::bit_of);
        let unknowns = parts.sum::<u8>() + if self.repeats { AMOUNT_BIT } else { 0 };
        (0..=unknowns).filter(move |guess| guess & !unknowns == 0)
    }

    /// The bit of a guess that belongs to a part.
    pub fn bit_of(place: usize) -> u8 {
        4 >> place
    }

    /// The bits of x and v that a guess gives, and the state for the higher bits.
    pub fn step(&self, guess: u8, claim: &Claim) -> (Symbol, Self) {
        let bit = |place| u32::from(guess & Self::bit_of(place) != 0);
        let was_tied = |place: usize| self.parts[place].is_some_and(|part| part.tied);
        let mut size = self.size + if guess & AMOUNT_BIT == 0 { 0 } else { claim.stride as u32 };
        let mut value = self.fixed;
        let mut parts = self.parts;
        for (place, part) in parts.iter_mut().enumerate() {
            let Some(part) = part else { continue };
            let sum = part.carry + claim.rise() * bit(place);
            size += bit(place);
            value ^= sum;
            part.carry = sum / 2;
            part.tied = part.tied
                && (0..3)
                    .any(|other| other != place && was_tied(other) && bit(other) == bit(place));
        }
        let symbol = Symbol { lap: size % 2 == 1, value: value % 2 == 1 };
        (symbol, Self { size: size / 2, repeats: self.repeats, fixed: self.fixed / 2, parts })
    }
}
