//! A whole code: its normal form, and its moves.

use std::{fmt, sync::Arc};

use grundy_core::Result;
use grundy_heap::{
    Amounts, Families, Heaps,
    families::{self, Family, Lister},
};

use super::digit::Digit;
use crate::fixed::Gathered;

/// The most digits after the dot, in the normal form.
pub const MOST_DIGITS: usize = 1000;

/// A digit for each amount that may be taken.
#[derive(Clone, Debug)]
pub struct Code {
    /// The digits of the moves that add 1, 2 and so on, before they split the heap.
    adding: Vec<Digit>,
    /// The digits of the amounts from 0 on. There is at least one.
    head: Vec<Digit>,
    /// The digits that follow, again and again. It is empty if the code is finite.
    cycle: Vec<Digit>,
}

impl Code {
    /// The normal form, which is the shortest whose repeating end does not begin with 0. It is
    /// `None` if that has too many digits.
    pub(super) fn new(
        mut adding: Vec<Digit>,
        mut head: Vec<Digit>,
        mut cycle: Vec<Digit>,
    ) -> Option<Self> {
        while adding.last().is_some_and(Digit::is_zero) {
            adding.pop();
        }
        if cycle.is_empty() {
            cycle.push(Digit::default());
        }
        let length = cycle.len();
        let repeats =
            |&step: &usize| length.is_multiple_of(step) && cycle[step..] == cycle[..length - step];
        cycle.truncate((1..=length).find(repeats)?);
        while head.len() > 1 && head.last() == cycle.last() {
            head.pop();
            cycle.rotate_right(1);
        }
        match cycle.iter().position(|digit| !digit.is_zero()) {
            Some(zeros) => {
                head.extend_from_slice(&cycle[..zeros]);
                cycle.rotate_left(zeros);
            }
            None => cycle.clear(),
        }
        (head.len() - 1 + cycle.len() <= MOST_DIGITS).then_some(Self { adding, head, cycle })
    }

    /// The code of these families, if they have one that is not too long.
    pub fn of(families: &Families) -> Option<Self> {
        let code = families::Code::of(families)?;
        let digits = |digits: &[families::Digit]| -> Vec<Digit> {
            digits.iter().map(|digit| Digit::of(digit.ways())).collect()
        };
        Self::new(Vec::new(), digits(&code.head), digits(&code.cycle))
    }

    pub fn families(&self) -> Families {
        let mut gathered = Gathered::default();
        let mut needs_listing = !self.adding.is_empty();
        for (amount, digit) in self.head.iter().chain(&self.cycle).enumerate() {
            let step = if amount < self.head.len() { 0 } else { self.cycle.len() };
            for leaves in (0..=3).filter_map(|count| digit.family(count)) {
                gathered.take(Amounts::every(amount as u64, step as u64).0, leaves);
            }
            needs_listing |= digit.needs_listing();
        }
        if needs_listing {
            gathered.add(Family::Listed(Arc::new(self.clone())));
        }
        gathered.finish()
    }
}

/// Lists the moves that are in no other family.
impl Lister for Code {
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Result<Heaps>> + '_> {
        let repeated =
            if self.cycle.iter().any(Digit::needs_listing) { &self.cycle[..] } else { &[] };
        let taking = (0..=heap).rev().zip(self.head.iter().chain(repeated.iter().cycle()));
        let taking = taking.flat_map(|(rest, digit)| digit.splits(rest, false));
        let adding = (1..).map_while(move |added| heap.checked_add(added)).zip(&self.adding);
        let adding = adding.flat_map(|(total, digit)| digit.splits(total, true));
        Box::new(taking.chain(adding).map(Ok))
    }
}

impl fmt::Display for Code {
    /// Checkpoints record it, so it must never change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |digits: &[Digit]| digits.iter().map(Digit::to_string).collect::<String>();
        self.adding.iter().rev().try_for_each(|digit| write!(f, "{digit}"))?;
        write!(f, "{}.{}", self.head[0], joined(&self.head[1..]))?;
        match (self.head.len(), self.cycle.len()) {
            (1, 0) => f.write_str("0"),
            (_, 0) => Ok(()),
            _ => write!(f, "[{}]", joined(&self.cycle)),
        }
    }
}
