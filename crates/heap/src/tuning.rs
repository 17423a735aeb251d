//! From a rule's declared moves to its kernel, its theorem and its formula.
//!
//! Only the moves decide, so a user's rule gets what a built-in one with the same moves has.

use std::sync::Arc;

use crate::{
    engine::{ClosedForm, Kernel, Theorem},
    families::{Amounts, Code, Families, Family, Leaves, Set, Takes},
    kind::TableKind,
    listed::Lists,
    mixed::Mixed,
    octal::{OctalKernel, OctalTakes},
    subtraction::SubtractionKernel,
};

/// The longest code that the octal kernel takes: it has an anchor for each digit and rare heap.
const MOST_OCTAL_DIGITS: usize = 1_001;

/// The fast ways to work with one rule.
#[derive(Default)]
pub(crate) struct Tuning {
    shape: Shape,
    /// The rule as a code, if no theorem covers it and the test for a saltus does.
    code: Option<Code>,
}

#[derive(Default)]
enum Shape {
    /// No moves are declared.
    #[default]
    Listed,
    /// Every move takes an amount from this set, and leaves the rest as it is.
    Subtraction(Set),
    /// A finite code that leaves at most two heaps, or Grundy's game.
    Octal(OctalTakes),
    /// Every family is a list.
    Lists(Lists),
    /// Any other families.
    Mixed(Families),
}

/// A rule whose table can be computed without keeping it.
pub(crate) enum Streamed<'a> {
    /// A finite set, and the largest amount in it.
    Subtraction(&'a Set, usize),
    /// It can only once its rare heaps have ended.
    Octal(&'a OctalTakes),
}

impl Tuning {
    pub fn of(families: Option<Families>) -> Self {
        let Some(families) = families else { return Self::default() };
        if families.are_listed() && !families.0.is_empty() {
            return Self { shape: Shape::Lists(Lists(families)), code: None };
        }
        if let Some(set) = subtraction_set(&families) {
            let code = open_run(&set).and_then(|_| Code::of(&families));
            return Self { shape: Shape::Subtraction(set), code };
        }
        let code = Code::of(&families);
        match code.as_ref().and_then(octal_takes) {
            Some(takes) => Self { shape: Shape::Octal(takes), code: None },
            None => Self { shape: Shape::Mixed(families), code },
        }
    }

    /// A kernel for a table of this kind, if there is one.
    pub fn kernel(&self, kind: TableKind) -> Option<Box<dyn Kernel>> {
        Some(match (&self.shape, kind) {
            (Shape::Subtraction(set), _) => {
                Box::new(SubtractionKernel::new(set.clone(), kind.is_misere()))
            }
            (Shape::Octal(takes), TableKind::Nimbers) => Box::new(OctalKernel::new(takes.clone())),
            (Shape::Mixed(families), TableKind::Nimbers) => {
                Box::new(Mixed::new(families.clone(), false))
            }
            (Shape::Mixed(families), TableKind::MisereValues) if never_splits(families) => {
                Box::new(Mixed::new(families.clone(), true))
            }
            _ => return None,
        })
    }

    /// The declared lists, if there is nothing else. They are quicker than a rule's `options` made from them.
    pub fn lists(&self) -> Option<&Lists> {
        if let Shape::Lists(lists) = &self.shape { Some(lists) } else { None }
    }

    /// The theorem that can prove a period in a table of this kind.
    pub fn theorem(&self, kind: TableKind) -> Option<Theorem> {
        match &self.shape {
            Shape::Subtraction(set) => window(set, kind).map(Theorem::Window),
            Shape::Octal(takes) if !kind.is_misere() && !takes.unequal => {
                Some(Theorem::GuySmith(takes.largest() as u64))
            }
            _ => None,
        }
    }

    /// The theorem that can prove a period of the elements in a misère quotient.
    pub fn quotient_theorem(&self) -> Option<Theorem> {
        // That of `powers` is an argument about nimbers alone.
        let is_of_powers = matches!(self.shape, Shape::Subtraction(Set::Powers(_)));
        self.theorem(TableKind::Nimbers).filter(|_| !is_of_powers)
    }

    /// The moves of an octal game or of Grundy's game.
    pub fn octal(&self) -> Option<&OctalTakes> {
        if let Shape::Octal(takes) = &self.shape { Some(takes) } else { None }
    }

    /// The code by which a pattern in a table of this kind can be proven.
    pub fn code(&self, kind: TableKind) -> Option<&Code> {
        self.code.as_ref().filter(|_| kind == TableKind::Nimbers)
    }

    /// The rule, if its table can be streamed. A single range has its period proven at once.
    pub fn streamed(&self) -> Option<Streamed<'_>> {
        match &self.shape {
            Shape::Subtraction(set @ Set::Runs(runs))
                if runs.len() > 1 && open_run(set).is_none() =>
            {
                Some(Streamed::Subtraction(set, runs.last()?.1.try_into().ok()?))
            }
            Shape::Octal(takes) if !takes.split.is_empty() => Some(Streamed::Octal(takes)),
            _ => None,
        }
    }

    /// Whether every move subtracts an amount from a fixed set.
    pub fn is_subtraction(&self) -> bool {
        matches!(self.shape, Shape::Subtraction(_))
    }

    /// The amounts that the moves which split a heap in two take from it, in an octal game.
    pub fn split_takes(&self) -> &[usize] {
        if let Shape::Octal(takes) = &self.shape { &takes.split } else { &[] }
    }

    /// A formula for heaps of any size.
    pub fn closed_form(&self) -> Option<&dyn ClosedForm> {
        match &self.shape {
            Shape::Subtraction(set) if matches!(set, Set::Powers(_)) || set.range().is_some() => {
                Some(set)
            }
            _ => None,
        }
    }
}

/// How many values decide all later ones, in a subtraction table of this kind.
fn window(set: &Set, kind: TableKind) -> Option<u64> {
    match (set, open_run(set)) {
        // Every heap from which the open run reaches the first lost one is won. So a stretch that is
        // longer than the heaps before those can recur only if it has nothing but wins.
        (_, Some(start)) => kind.is_outcomes().then(|| start.saturating_add(set.first_run().0.low)),
        (Set::Runs(runs), None) => runs.last().map(|run| run.1),
        // The table is that of {1} for an odd base, and of {1, base} for an even one.
        (&Set::Powers(base), _) => Some(if base % 2 == 1 { 1 } else { base }),
        _ => None,
    }
}

/// The amount from which a set has every one.
fn open_run(set: &Set) -> Option<u64> {
    let Set::Runs(runs) = set else { return None };
    runs.last().filter(|run| run.1 == u64::MAX).map(|run| run.0)
}

fn never_splits(families: &Families) -> bool {
    families.0.iter().all(|family| match family {
        Family::Takes(takes) => takes.leaves.count() <= 1,
        Family::Range(_) => true,
        Family::Listed(_) => false,
    })
}

/// The amounts, if every family only takes one, and may as well take a whole heap as a part of it.
fn subtraction_set(families: &Families) -> Option<Set> {
    let mut whole = Vec::new();
    let mut part = Vec::new();
    for family in &families.0 {
        match family {
            Family::Takes(Takes { amounts, leaves: Leaves::Nothing, when: None }) => {
                whole.push(amounts)
            }
            Family::Takes(Takes { amounts, leaves: Leaves::One, when: None }) => part.push(amounts),
            _ => return None,
        }
    }
    let set = union(&whole)?;
    let is_same = match (&set, &union(&part)?) {
        (Set::Runs(ours), Set::Runs(theirs)) => ours == theirs,
        (Set::Powers(ours), Set::Powers(theirs)) => ours == theirs,
        (Set::Rising(ours), Set::Rising(theirs)) => Arc::ptr_eq(ours, theirs),
        // Amounts at even steps are as many as a run's, and need a method of their own.
        (Set::Every { .. }, _) => false,
        (ours, theirs) => std::mem::discriminant(ours) == std::mem::discriminant(theirs),
    };
    (is_same && set.runs(u64::MAX).next().is_some()).then_some(set)
}

/// One set for several, without the amount 0, unless they are of different kinds.
fn union(sets: &[&Set]) -> Option<Set> {
    let mut all = Vec::new();
    for &set in sets {
        match set {
            Set::Runs(runs) => all.extend(runs.iter().map(|&(low, high)| (low.max(1), high))),
            other => return (sets.len() == 1).then(|| other.clone()),
        }
    }
    Some(Amounts::of_runs(all).0)
}

fn octal_takes(code: &Code) -> Option<OctalTakes> {
    let with =
        |leaves| Vec::from_iter((0..code.head.len()).filter(|&take| code.head[take].has(leaves)));
    let [whole, single, split, unequal, three, three_unequal] = Leaves::ALL.map(with);
    let is_short = code.cycle.is_empty() && code.head.len() <= MOST_OCTAL_DIGITS;
    if !is_short || !three.is_empty() || !three_unequal.is_empty() {
        return None;
    }
    let is_grundys_game =
        unequal == [0] && [&whole, &single, &split].iter().all(|it| it.is_empty());
    match is_grundys_game {
        true => Some(OctalTakes { whole, single, split: unequal, unequal: true }),
        false => unequal.is_empty().then_some(OctalTakes { whole, single, split, unequal: false }),
    }
}
