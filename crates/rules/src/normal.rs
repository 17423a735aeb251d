//! The one rule that stands for all the spellings of a game.
//!
//! A game is a built-in type if it can be, else a set with some amounts left out, else a code, and
//! only else what it was written as. Checkpoints record the names chosen here, so a text must keep
//! its name for ever.

use grundy_core::Result;
use grundy_heap::{
    Families, HeapRule, Heaps,
    engine::{Stamps, Values},
    families::{Run, Set},
};
use grundy_octal::{GrundysGame, Octal};
use grundy_subtraction::Subtraction;

use crate::{
    code::Code,
    fixed::{complement, subtraction_set},
    mistake::MOST_BYTES,
    rule::Rule,
};

/// A rule that is nothing but its families.
struct Declared {
    name: String,
    families: Families,
}

impl HeapRule for Declared {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
        self.families.options(heap)
    }

    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.families.stamp_options(heap, values, stamps)
    }

    fn families(&self) -> Option<Families> {
        Some(self.families.clone())
    }
}

pub fn declared(name: &str, title: &str, families: Families) -> Rule {
    Rule::titled(Declared { name: name.into(), families }, title)
}

pub fn grundys_game() -> Rule {
    Rule::titled(GrundysGame, "Grundy's game")
}

pub fn octal(code: Octal) -> Rule {
    let title = format!("octal game {code}");
    Rule::titled(code, &title)
}

pub fn subtraction(set: Subtraction) -> Rule {
    let name = set.name();
    let title = if name == "nim" { "Nim".into() } else { format!("subtraction {{{name}}}") };
    Rule::titled(set, &title)
}

/// The rule with these moves, if it is a subtraction game or has a code.
pub fn recognised(families: &Families) -> Option<Rule> {
    of_set(families).or_else(|| Code::of(families).map(|code| of_code(&code)))
}

pub fn of_code(code: &Code) -> Rule {
    let mut name = code.to_string();
    if let Ok(code) = name.parse() {
        return octal(code);
    }
    let families = code.families();
    match name.as_str() {
        "4!.0" => grundys_game(),
        "4.[3]" => declared("lasker", "Lasker's Nim", families),
        _ => of_set(&families).unwrap_or_else(|| {
            // 0.3E2 is read as the amount 30, so the code with those digits needs more to its name.
            if name.parse::<Subtraction>().is_ok() {
                name.push_str("[0]");
            }
            declared(&name, &format!("take-and-break game {name}"), families)
        }),
    }
}

fn of_set(families: &Families) -> Option<Rule> {
    let name = match subtraction_set(families)? {
        Set::Runs(runs) if runs[..] == [(1, u64::MAX)] => "nim".into(),
        Set::Runs(runs) if runs.last()?.1 == u64::MAX => {
            let left_out = list(&complement(runs));
            let name = format!("all-but:{left_out}");
            let title = format!("subtraction of all but {{{left_out}}}");
            let can_be_read = name.len() <= MOST_BYTES && i64::try_from(runs.last()?.0).is_ok();
            return can_be_read.then(|| declared(&name, &title, families.clone()));
        }
        Set::Runs(runs) => list(runs),
        Set::Squares => "squares".into(),
        Set::Cubes => "cubes".into(),
        Set::Primes => "primes".into(),
        Set::Fibonacci => "fibonacci".into(),
        Set::Powers(base) => format!("powers:{base}"),
        _ => return None,
    };
    name.parse().ok().map(subtraction)
}

fn list(runs: &[Run]) -> String {
    let item = |&(low, high): &Run| match high - low {
        0 => low.to_string(),
        1 => format!("{low},{high}"),
        _ => format!("{low}..{high}"),
    };
    runs.iter().map(item).collect::<Vec<_>>().join(",")
}
