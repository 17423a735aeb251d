//! Finds the tightest families for clauses, since the families decide the kernels and the proofs.
//!
//! In order of preference, a strand becomes all splits in two, fixed sets of amounts, a range of
//! heaps to leave, or a list. A condition on n alone never stands in the way: it is a family's guard.

use std::sync::Arc;

use grundy_heap::{
    Amounts, Families, Leaves,
    families::{Family, Run, Set, Takes},
};

use super::{
    counting::{Rise, SPARE_STEPS},
    expr::{Binary, Expr, Var},
    shape::{Linear, Repetition},
    strand::{Side, Source, Strand},
    syntax::{Clauses, Item, Verb},
};
use crate::fixed::Gathered;

/// How many amounts of a set without a known end or pattern are tested ahead. Later ones are tested
/// for each heap. More would make larger tables quick, and every such rule slower to read.
const TESTED_AHEAD: i64 = if cfg!(test) { 16 } else { 1 << 18 };

/// Stands for no bound on an amount.
const ENDLESS: i64 = i64::MAX;

impl Clauses {
    pub fn families(&self) -> Families {
        let mut compiler = Compiler { gathered: Gathered::default(), steps: 2 * SPARE_STEPS };
        self.0.iter().flat_map(Strand::all_of).for_each(|strand| compiler.add(strand));
        compiler.gathered.finish()
    }
}

/// The bounds of a strand as bounds on the amount taken, where those do not depend on the heap.
struct Window {
    least: i64,
    greatest: i64,
    ways: Vec<Leaves>,
}

impl Window {
    fn of(strand: &Strand) -> Option<Self> {
        let mut window = match strand.verb {
            Verb::Split => return None,
            Verb::TakeThenSplit => Self { least: 0, greatest: ENDLESS, ways: vec![Leaves::Two] },
            _ => Self { least: 1, greatest: ENDLESS, ways: vec![Leaves::Nothing, Leaves::One] },
        };
        for (side, bound) in &strand.bounds {
            let mut amount = Linear::of(bound)?;
            let mut is_least = *side == Side::Least;
            if strand.verb == Verb::Leave {
                amount = Linear::HEAP.plus(-1, amount)?;
                is_least = !is_least;
            }
            match (is_least, amount.n, amount.constant) {
                (true, 0, least) => window.least = window.least.max(least),
                // This one bound would pass for none.
                (false, 0, ENDLESS) => return None,
                (false, 0, greatest) => window.greatest = window.greatest.min(greatest),
                (true, 1, 0) => window.ways.retain(|&way| way == Leaves::Nothing),
                (false, 1, -1) => window.ways.retain(|&way| way != Leaves::Nothing),
                // No amount is larger than the heap anyway.
                (false, 1.., 0..) => {}
                _ => return None,
            }
        }
        Some(window)
    }

    fn is_whole(&self) -> bool {
        self.least <= 1 && self.greatest == ENDLESS
    }

    /// The amounts of the window from `first` on.
    fn run_from(&self, first: i64) -> Option<Run> {
        let last = if self.greatest == ENDLESS { u64::MAX } else { self.greatest as u64 };
        (first <= self.greatest).then_some((first as u64, last))
    }
}

/// The amounts of a strand.
struct Fixed {
    sets: Vec<Set>,
    /// The amount from which on they are not in `sets`, but must be listed for each heap.
    listed_from: Option<i64>,
}

impl Fixed {
    fn exactly(sets: Vec<Set>) -> Self {
        Self { sets, listed_from: None }
    }
}

struct Compiler {
    gathered: Gathered,
    /// How many more amounts may be tested ahead, so that no rule takes long to read.
    steps: i64,
}

impl Compiler {
    fn add(&mut self, mut strand: Strand) {
        if let Some(leaves) = every_split(&strand) {
            return self.take(&strand, &[Amounts::from([0]).0], &[leaves]);
        }
        if let Some(window) = Window::of(&strand)
            && let Some(fixed) = self.fixed(&strand, &window)
        {
            self.take(&strand, &fixed.sets, &window.ways);
            let Some(first) = fixed.listed_from else { return };
            strand.bounds.insert(0, (Side::Least, Expr::Number(first)));
        }
        let is_range = matches!(strand.source, Source::All) && strand.tests.is_empty();
        if is_range && matches!(strand.verb, Verb::Take | Verb::Leave) {
            return self.gathered.add(range(strand));
        }
        strand.prefer_divisors();
        self.gathered.add(Family::Listed(Arc::new(strand)));
    }

    fn take(&mut self, strand: &Strand, sets: &[Set], ways: &[Leaves]) {
        let when = (!strand.guards.is_empty()).then(|| {
            let strand = strand.clone();
            Arc::new(move |heap| strand.applies_to(heap).map_err(|fault| strand.error(fault, heap)))
        });
        for amounts in sets {
            for &leaves in ways {
                let when = when.clone().map(|when| when as _);
                self.gathered.add(Family::Takes(Takes { amounts: amounts.clone(), leaves, when }));
            }
        }
    }

    /// The amounts of a strand, if they are the same for every heap.
    fn fixed(&mut self, strand: &Strand, window: &Window) -> Option<Fixed> {
        let mut tests = strand.tests.iter().chain(&strand.counter_tests);
        let is_untested = tests.clone().next().is_none();
        if is_untested && matches!(strand.source, Source::All) {
            let runs = Vec::from_iter(window.run_from(window.least));
            return Some(Fixed::exactly(vec![Amounts::of_runs(runs).0]));
        }
        if strand.verb == Verb::Leave || tests.any(|test| test.mentions(Var::N)) {
            return None;
        }
        let patterned = match &strand.source {
            Source::All => self.repeating(strand, window),
            Source::Set(set) => (is_untested && window.is_whole()).then(|| vec![set.clone()]),
            Source::Divisors(of) if of.mentions(Var::N) => return None,
            Source::For { value, counter, .. }
                if value.mentions(Var::N) || counter.mentions(Var::N) =>
            {
                return None;
            }
            Source::For { value, counter: Item::Range(Expr::Number(first), None), .. }
                if is_untested && window.greatest == ENDLESS =>
            {
                let whole =
                    || window.is_whole().then(|| rising(strand, value, *first, window.least));
                progression(value, *first, window.least).or_else(whole).map(|set| vec![set])
            }
            _ => None,
        };
        patterned.map(Fixed::exactly).or_else(|| self.tested_ahead(strand, window))
    }

    /// The amounts that pass tests which repeat: some runs, and a progression for each remainder.
    fn repeating(&mut self, strand: &Strand, window: &Window) -> Option<Vec<Set>> {
        let together = |all: Repetition, test| all.with(Repetition::of(test)?);
        let Repetition { start, period } =
            strand.tests.iter().try_fold(Repetition::CONSTANT, together)?;
        let start = start.max(window.least);
        let end = start.checked_add(period)?;
        if end - window.least > self.steps || end > window.greatest {
            return None;
        }
        self.steps -= end - window.least;
        let mut runs = Vec::new();
        let mut firsts = Vec::new();
        for x in window.least..end {
            match strand.passes(&[0, x, 0]).ok()? {
                true if x < start => runs.push((x as u64, x as u64)),
                true => firsts.push(x as u64),
                false => {}
            }
        }
        if firsts.len() as i64 == period {
            runs.extend(window.run_from(start));
            firsts.clear();
        }
        let endless = firsts.iter().map(|&first| Amounts::every(first, period as u64).0);
        let sets = [Amounts::of_runs(runs).0].into_iter().chain(endless).collect();
        (firsts.is_empty() || window.greatest == ENDLESS).then_some(sets)
    }

    /// The amounts, found by testing each. A rising source may be too long for that, or have a
    /// fault that only a large heap reaches, and then the rest of it is left to be listed.
    fn tested_ahead(&mut self, strand: &Strand, window: &Window) -> Option<Fixed> {
        if window.least > window.greatest {
            return Some(Fixed::exactly(Vec::new()));
        }
        let rises = match &strand.source {
            Source::All | Source::Set(_) => true,
            Source::Divisors(_) => false,
            Source::For { counter, .. } => counter.is_open(),
        };
        let is_endless = rises && window.greatest == ENDLESS;
        let most = if is_endless { TESTED_AHEAD.min(self.steps) } else { self.steps };
        // A rising source starts at its start, so that the amounts below the window are counted too.
        let from = if rises && !matches!(strand.source, Source::All) { 0 } else { window.least };
        let mut candidates = strand.candidates(0, from..=window.greatest).ok()?;
        let mut amounts = Vec::new();
        let mut untested = window.least;
        let mut is_complete = false;
        for _ in 0..most {
            self.steps -= 1;
            let Some(candidate) = candidates.next() else {
                is_complete = !is_endless;
                break;
            };
            let Ok(vars @ [_, x, _]) = candidate else { break };
            match if x < window.least { Ok(false) } else { strand.passes(&vars) } {
                Ok(true) => amounts.push(x as u64),
                Ok(false) => {}
                Err(_) => break,
            }
            untested = untested.max(x.saturating_add(1));
        }
        let listed_from = (!is_complete).then_some(untested);
        (is_complete || rises).then(|| Fixed { sets: vec![Amounts::from(amounts).0], listed_from })
    }
}

/// The family of a clause that splits in every way, or in every unequal way.
fn every_split(strand: &Strand) -> Option<Leaves> {
    if strand.verb != Verb::Split {
        return None;
    }
    let mut leaves = Leaves::Two;
    for (side, bound) in &strand.bounds {
        match (side, bound.to_string().as_str()) {
            (Side::Least, "0" | "1") | (Side::Greatest, "n" | "n+(-1)" | "n/2") => {}
            (Side::Greatest, "(n+(-1))/2" | "(n-1)/2") => leaves = Leaves::TwoUnequal,
            _ => return None,
        }
    }
    for test in &strand.tests {
        let (form, op) = Linear::compared(test)?;
        if op != Binary::Unequal || form.constant != 0 || form.n.checked_mul(-2) != Some(form.x) {
            return None;
        }
        leaves = Leaves::TwoUnequal;
    }
    Some(leaves)
}

/// The family of a strand that has nothing but bounds.
fn range(strand: Strand) -> Family {
    Family::Range(Arc::new(move |heap| {
        let window = strand.window(heap).map_err(|fault| strand.error(fault, heap))?;
        Ok(match window.map(|window| (*window.start() as u64, *window.end() as u64)) {
            Some((least, greatest)) if strand.verb == Verb::Leave => least..greatest + 1,
            Some((least, greatest)) => heap - greatest..heap - least + 1,
            None => 0..0,
        })
    }))
}

/// The values from `least` on of `value for k in first..`, if they rise in equal steps.
fn progression(value: &Expr, first: i64, least: i64) -> Option<Set> {
    let step = Linear::of(value)?.k;
    let start = value.value(&[0, 0, first]).ok().filter(|_| step > 0)?;
    let start = match start.checked_sub(least)? {
        0.. => start,
        short => least.checked_add(short.rem_euclid(step))?,
    };
    Some(Amounts::every(start as u64, step as u64).0)
}

/// The values from `least` on of `value for k in first..`.
fn rising(strand: &Strand, value: &Expr, first: i64, least: i64) -> Set {
    let shared = Arc::new((strand.clone(), value.clone()));
    let sequence = move || {
        let shared = shared.clone();
        let mut rise = Rise::new(0);
        let values = (first..=i64::MAX).map(move |k| {
            let (strand, value) = &*shared;
            // The first heap to need a value is the one that is as large as the value before it.
            let heap = rise.latest.unwrap_or(1).max(1) as u64;
            rise.next(value, k).map_err(|fault| strand.error(fault, heap))
        });
        values.filter(move |x| !matches!(x, &Ok(x) if x < least)).map(|x| x.map(|x| x as u64))
    };
    Amounts::try_rising(sequence).0
}
