//! Which method each family gets.

use std::mem::take;

use super::{
    listed::Listed,
    part::{Guard, Part, Settings},
    progression::Progressions,
    ranges::Ranges,
    scattered::Scattered,
    splits::{Search, SplitSets},
    whole::Whole,
};
use crate::{
    Families, Leaves,
    families::{Family, Run, Set, Takes},
};

/// A progression takes a set of values for each remainder, so one with longer steps is scattered.
const LONGEST_STEP: u64 = 1 << 12;

/// Without sets, splits after more amounts than this are listed.
const MOST_SEARCHED: u64 = 1 << 10;

/// With fewer scattered amounts, a heap is light work.
const HEAVY_AMOUNTS: u64 = 256;

/// How much speed is given up for memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thrift {
    Lavish,
    /// No set of values is kept for each total, remainder, block, or heap of a list's batch.
    NoSets,
    /// Every move is listed.
    Plain,
}

impl Thrift {
    pub fn next(self) -> Option<Self> {
        match self {
            Self::Lavish => Some(Self::NoSets),
            Self::NoSets => Some(Self::Plain),
            Self::Plain => None,
        }
    }
}

/// Some families, sorted by method.
pub(super) struct Choice<'a> {
    thrift: Thrift,
    settings: &'a Settings,
    pub is_heavy: bool,
    /// The families that the guards refer to.
    pub guarded: Vec<Takes>,
    pub search: Option<Search>,
    ranges: Vec<Ranges>,
    progressions: Vec<Progressions>,
    sets: Option<SplitSets>,
    listed: Vec<Family>,
    others: Vec<Box<dyn Part>>,
}

impl<'a> Choice<'a> {
    pub fn new(families: &Families, thrift: Thrift, settings: &'a Settings) -> Self {
        let mut choice = Self {
            thrift,
            settings,
            is_heavy: false,
            guarded: Vec::new(),
            search: None,
            ranges: Vec::new(),
            progressions: Vec::new(),
            sets: None,
            listed: Vec::new(),
            others: Vec::new(),
        };
        let searches = families.0.iter().map(searches).fold(0, u64::saturating_add);
        let with_sets = thrift == Thrift::Lavish && searches > settings.few_amounts;
        for family in &families.0 {
            match family {
                _ if thrift == Thrift::Plain => choice.listed.push(family.clone()),
                Family::Listed(_) => choice.listed.push(family.clone()),
                Family::Range(range) => choice.ranges_under(None).add_varying(range.clone()),
                Family::Takes(takes) => match takes.leaves {
                    Leaves::Nothing => choice.add_whole(takes),
                    Leaves::One => choice.add_single(takes),
                    _ if with_sets => choice.add_sets(takes),
                    _ if self::searches(family) <= MOST_SEARCHED => choice.add_search(takes),
                    _ => choice.listed.push(family.clone()),
                },
            }
        }
        choice.is_heavy |=
            choice.search.is_some() || choice.sets.is_some() || !choice.listed.is_empty();
        choice
    }

    /// All but the search, the cheapest to ask first.
    pub fn take_parts(&mut self) -> Vec<Box<dyn Part>> {
        let mut parts = take(&mut self.others);
        if !self.listed.is_empty() {
            let families = Families(take(&mut self.listed));
            parts.push(Box::new(Listed::new(families, self.thrift == Thrift::Lavish)));
        }
        for ranges in take(&mut self.ranges) {
            parts.push(Box::new(ranges));
        }
        for progressions in take(&mut self.progressions) {
            parts.push(Box::new(progressions));
        }
        if let Some(sets) = self.sets.take() {
            parts.push(Box::new(sets));
        }
        parts
    }

    fn guard(&mut self, takes: &Takes) -> Guard {
        takes.when.as_ref()?;
        self.guarded.push(takes.clone());
        Some(self.guarded.len() - 1)
    }

    fn ranges_under(&mut self, guard: Guard) -> &mut Ranges {
        let place = self.ranges.iter().position(|ranges| ranges.guard == guard);
        let place = place.unwrap_or_else(|| {
            self.ranges.push(Ranges::new(guard, self.thrift == Thrift::Lavish));
            self.ranges.len() - 1
        });
        &mut self.ranges[place]
    }

    fn add_whole(&mut self, takes: &Takes) {
        let guard = self.guard(takes);
        self.others.push(Box::new(Whole::new(&takes.amounts, guard)));
    }

    fn add_single(&mut self, takes: &Takes) {
        let guard = self.guard(takes);
        let scattered = match takes.amounts {
            Set::Every { first, step: step @ ..=LONGEST_STEP } if self.thrift == Thrift::Lavish => {
                let first = usize::try_from(if first == 0 { step } else { first });
                return self.add_progression(first.unwrap_or(usize::MAX), step as usize, guard);
            }
            Set::Runs(ref runs) => {
                let is_long = |&(low, high): &Run| high - low >= self.settings.long_run - 1;
                let (long, short): (Vec<Run>, Vec<Run>) = runs.iter().copied().partition(is_long);
                long.into_iter().for_each(|run| self.ranges_under(guard).add_run(run));
                Set::Runs(short.into())
            }
            ref other => other.clone(),
        };
        if count(&scattered) > 0 {
            self.is_heavy |= count(&scattered) >= HEAVY_AMOUNTS;
            self.others.push(Box::new(Scattered::new(scattered, guard)));
        }
    }

    fn add_progression(&mut self, first: usize, step: usize, guard: Guard) {
        match self.progressions.iter_mut().find(|it| it.step == step && it.guard == guard) {
            Some(alike) => alike.firsts.push(first),
            None => self.progressions.push(Progressions::new(step, first, guard)),
        }
    }

    fn add_search(&mut self, takes: &Takes) {
        let guard = self.guard(takes);
        let search = self.search.get_or_insert_default();
        for (low, high) in takes.amounts.try_runs(u64::MAX).flatten() {
            (low..=high).for_each(|amount| search.add(amount, takes.leaves.are_unequal(), guard));
        }
    }

    fn add_sets(&mut self, takes: &Takes) {
        let guard = self.guard(takes);
        let sets = self.sets.get_or_insert_default();
        let mut add = |amounts, most, step| sets.add(amounts, most, step, takes.leaves, guard);
        let only = |first| Set::Runs([(first, first)].into());
        match takes.amounts {
            Set::Every { first, step: step @ ..=LONGEST_STEP } => {
                add(only(first), first, step as usize)
            }
            Set::Runs(ref runs) => {
                let mut runs = &runs[..];
                if let &[ref finite @ .., (first, u64::MAX)] = runs {
                    add(only(first), first, 1);
                    runs = finite;
                }
                if let Some(&(_, most)) = runs.last() {
                    add(Set::Runs(runs.into()), most, 0);
                }
            }
            ref endless => add(endless.clone(), u64::MAX, 0),
        }
    }
}

/// How many amounts there are, and `u64::MAX` if they may have no end.
fn count(amounts: &Set) -> u64 {
    let Set::Runs(runs) = amounts else { return u64::MAX };
    let len = |&(low, high): &Run| if high == u64::MAX { high } else { high - low + 1 };
    runs.iter().map(len).fold(0, u64::saturating_add)
}

/// How many totals of a heap a search would have to look through, and `u64::MAX` if it cannot serve.
fn searches(family: &Family) -> u64 {
    match family {
        Family::Takes(takes) if takes.leaves.count() == 2 => count(&takes.amounts),
        Family::Takes(takes) if takes.leaves.count() == 3 => u64::MAX,
        _ => 0,
    }
}
