//! The misère quotient of a heap rule, for programs.

use std::{fmt, path::Path};

use grundy_core::{
    Error, Limits, Result,
    checkpoint::{Journal, SAVE_EVERY},
    engine::Budget,
};
use grundy_misere::{Growth, quotient::Labels};

use crate::{HeapRule, Period, misere::Ladder, table::Resumed, tuning::Tuning};

/// The format version of its checkpoint.
const VERSION: u32 = 1;

/// The misère quotient of a heap rule: a monoid in which each heap has an element, and a sum is lost
/// just if the product of those is a losing one.
///
/// An element is a number below the [`order`](Self::order), and 0 is the identity. The numbers change
/// when the quotient grows. Whatever it holds has passed the verifier, for all sums of its heaps.
///
/// ```
/// use grundy_heap::{HeapRule, Quotient};
///
/// fn is_lost(rule: impl HeapRule, a: u64, b: u64) -> grundy_core::Result<bool> {
///     let mut quotient = Quotient::new(rule);
///     quotient.extend_to(a.max(b))?;
///     Ok(quotient.element(&[a, b]).is_some_and(|sum| quotient.is_losing(sum)))
/// }
/// ```
pub struct Quotient<R> {
    rule: R,
    limits: Limits,
    ladder: Ladder,
    /// The checkpoint, and how many heaps it has.
    file: Option<(Journal, u64)>,
}

impl<R: HeapRule> Quotient<R> {
    /// The quotient of heap 0 alone.
    pub fn new(rule: R) -> Self {
        let ladder = Ladder::new(&Tuning::of(rule.families()), Labels::Outcomes);
        Self { rule, limits: Limits::new(), ladder, file: None }
    }

    grundy_core::limit_builders!();

    /// Takes in the heaps up to `last`, or fewer if those prove a period.
    ///
    /// If the quotient is infinite, only a limit ends the call. After any error it is the last
    /// quotient that was verified, and can be extended again.
    pub fn extend_to(&mut self, last: u64) -> Result<()> {
        let budget = Budget::new(&self.limits).expecting(last.saturating_add(1));
        let climbed = self.climb(last, &budget);
        self.ladder.look();
        self.save().and(climbed)
    }

    fn climb(&mut self, last: u64, budget: &Budget) -> Result<()> {
        let mut turn = budget.for_a_turn(SAVE_EVERY);
        while !self.ladder.covers(last) {
            budget.reach(self.ladder.len() - 1)?;
            // A heap may take far longer than a turn, so it is cut short only if there is work to save.
            let is_saved = self.file.as_ref().is_none_or(|file| file.1 >= self.ladder.len());
            match self.ladder.climb(
                &self.rule,
                self.ladder.len(),
                if is_saved { budget } else { &turn },
            ) {
                Err(Error::Time { .. }) if !is_saved => {
                    self.save()?;
                    turn = budget.for_a_turn(SAVE_EVERY);
                }
                climbed => climbed?,
            }
        }
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        if let Some((journal, saved)) = self.file.as_mut().filter(|file| file.1 < self.ladder.len())
        {
            journal.replace(VERSION, &mut [self.ladder.encode()].into_iter())?;
            *saved = self.ladder.len();
        }
        Ok(())
    }

    /// Keeps it in a file from now on, as [`Table::checkpoint`](crate::Table::checkpoint) does. The
    /// quotient that the file has is verified, and taken up if it has more heaps.
    pub fn checkpoint(&mut self, path: impl AsRef<Path>) -> Result<Resumed> {
        let (path, budget) = (path.as_ref(), Budget::new(&self.limits));
        let mut found = None;
        let journal = Journal::open(path, &format!("misere {}", self.rule.name()), &mut |bytes| {
            let wrong = || {
                Error::input(format!("{} holds a quotient that is not this rule's", path.display()))
            };
            found = Some(self.ladder.decode(bytes, &self.rule, &budget)?.ok_or_else(wrong)?);
            Ok(true)
        })?;
        let resumed = Resumed::new(found.as_ref().map_or(0, Ladder::len), journal.dropped);
        if let Some(longer) = found.filter(|found| found.len() > self.ladder.len()) {
            self.ladder = longer;
        }
        self.file = Some((journal, resumed.heaps));
        self.save().map(|()| resumed)
    }

    /// The last heap that the proof of its period needs or, with none, the last for which it holds.
    pub fn checked_to(&self) -> u64 {
        self.ladder.proof_length().unwrap_or(self.ladder.len()) - 1
    }

    /// The period of the heaps' elements, if that is proven. It is then the quotient of the whole game.
    ///
    /// Proofs exist for octal codes and finite subtraction sets.
    pub fn period(&self) -> Option<Period> {
        self.ladder.period
    }

    /// How many elements it has.
    pub fn order(&self) -> usize {
        self.ladder.monoid().order()
    }

    /// The element of a sum of heaps, if it holds for them all.
    pub fn element(&self, heaps: &[u64]) -> Option<usize> {
        let with = |all, &heap: &u64| {
            self.ladder
                .covers(heap)
                .then(|| self.ladder.monoid().product(all, self.ladder.element(heap)))
        };
        heaps.iter().try_fold(0, with)
    }

    /// The product of two elements, if they are such.
    pub fn product(&self, a: usize, b: usize) -> Option<usize> {
        (a.max(b) < self.order()).then(|| self.ladder.monoid().product(a, b))
    }

    /// Whether this is an element whose positions the player to move loses.
    pub fn is_losing(&self, element: usize) -> bool {
        self.ladder.monoid().labels().get(element) == Some(&0)
    }

    /// An element as a product of generators, such as `ab^2`, if it is one. The identity is `1`.
    pub fn name(&self, element: usize) -> Option<String> {
        (element < self.order()).then(|| self.ladder.monoid().name(element))
    }

    /// The elements `a`, `b`, `c`…: those of the heaps that no sum of smaller heaps is like.
    pub fn generators(&self) -> Vec<usize> {
        self.ladder.monoid().generators()
    }

    /// Equations such as `b^3 = b`, which with commutativity give all others.
    pub fn relations(&self) -> Vec<String> {
        self.ladder.monoid().relations()
    }

    /// The heaps at which it grew.
    pub fn growth(&self) -> Result<Vec<Growth>> {
        self.ladder.monoid().growth()
    }
}

/// For the front ends of this workspace.
#[doc(hidden)]
impl<R: HeapRule> Quotient<R> {
    pub fn rule(&self) -> &R {
        &self.rule
    }

    pub fn can_prove_period(&self) -> bool {
        self.ladder.theorem.is_some()
    }

    /// Forgets the heaps above `last`. Its checkpoint keeps them.
    pub fn cut_to(&mut self, last: u64) -> Result<()> {
        if last < self.checked_to() {
            self.ladder = self.ladder.up_to(last, &self.rule, &Budget::new(&self.limits))?;
        }
        Ok(())
    }
}

impl<R: HeapRule> fmt::Debug for Quotient<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient")
            .field("rule", &self.rule.name())
            .field("order", &self.order())
            .field("checked_to", &self.checked_to())
            .finish_non_exhaustive()
    }
}
