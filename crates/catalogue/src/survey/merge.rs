//! Joining the shards of a survey: every one is checked to its end before any row is passed on.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    path::{Path, PathBuf},
};

use grundy_core::{Error, Limits, Result, engine::Budget};
use grundy_heap::Period;
use grundy_read::Lines;
use grundy_survey::Shard;
use serde::Deserialize;

use super::rows::{Row, Selection, SurveySummary};
use crate::period::Proof;

/// A line of a shard, as it is stored.
#[derive(Deserialize)]
struct Stored {
    rule: String,
    proven: bool,
    checked_to: u64,
    preperiod: Option<u64>,
    period: Option<u64>,
    survey: String,
    rules: u64,
    shard: String,
    index: u64,
}

/// What all rows of one survey have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Origin {
    name: String,
    rules: u64,
    shards: u64,
}

struct Line {
    origin: Origin,
    shard: Shard,
    index: u64,
    rule: String,
    proof: Proof,
}

impl Line {
    fn parse(text: &str) -> Option<Self> {
        let stored: Stored = serde_json::from_str(text.trim_end_matches(',')).ok()?;
        let shard: Shard = stored.shard.parse().ok()?;
        let found =
            if stored.proven { Some(Period::new(stored.preperiod?, stored.period?)) } else { None };
        Some(Self {
            origin: Origin { name: stored.survey, rules: stored.rules, shards: shard.count() },
            shard,
            index: stored.index,
            rule: stored.rule,
            proof: Proof::new(found, stored.checked_to),
        })
    }
}

/// What comes next in a file.
enum Next {
    Row(Line),
    NoRow,
    End,
}

struct ShardFile<'a> {
    lines: Lines<'a>,
    budget: &'a Budget,
}

impl<'a> ShardFile<'a> {
    fn new(path: &'a Path, budget: &'a Budget) -> Self {
        Self { lines: Lines::new(path), budget }
    }

    fn next(&mut self) -> Result<Next> {
        self.budget.spend(1)?;
        let Some(text) = self.lines.next().transpose()? else { return Ok(Next::End) };
        Ok(Line::parse(&text).map_or(Next::NoRow, Next::Row))
    }

    /// What is wrong with a file that begins as `first` does, if anything.
    fn fault(mut self, first: &Line) -> Result<Option<&'static str>> {
        let mut expected = first.shard.indices(first.origin.rules);
        loop {
            let fault = match (self.next()?, expected.next()) {
                (Next::End, None) => return Ok(None),
                (Next::End, Some(_)) => "is unfinished",
                (Next::NoRow, _) if matches!(self.next()?, Next::End) => "is unfinished",
                (Next::NoRow, _) => "has a damaged row",
                (Next::Row(line), _)
                    if line.origin != first.origin || line.shard != first.shard =>
                {
                    "has rows from another survey or shard"
                }
                (Next::Row(line), index) if index == Some(line.index) => continue,
                (Next::Row(_), _) => "has a row repeated, missing or out of order",
            };
            return Ok(Some(fault));
        }
    }
}

/// The survey that most files are from, and of those the first.
fn commonest<'a>(firsts: &'a [(&PathBuf, Line)]) -> Option<&'a Origin> {
    let mut votes = BTreeMap::new();
    firsts.iter().for_each(|(_, line)| *votes.entry(&line.origin).or_insert(0) += 1);
    firsts.iter().rev().map(|(_, line)| &line.origin).max_by_key(|origin| votes[origin])
}

/// Fails, naming every fault, unless the files are all the shards of one survey, each once and whole.
fn check(paths: &[PathBuf], budget: &Budget) -> Result<()> {
    let mut faults = Vec::new();
    let mut firsts = Vec::new();
    for path in paths {
        match ShardFile::new(path, budget).next()? {
            Next::Row(line) => firsts.push((path, line)),
            Next::NoRow => {
                faults
                    .push(format!("{} is not the JSON output of `survey --shard`", path.display()));
            }
            Next::End => {}
        }
    }
    let Some(origin) = commonest(&firsts) else {
        let all_empty = "every shard is missing: the files are empty";
        return Err(Error::input(faults.pop().unwrap_or(all_empty.into())));
    };
    let mut seen = BTreeMap::new();
    for (path, line) in &firsts {
        let shard = format!("shard {} in {}", line.shard, path.display());
        if line.origin != *origin {
            let [its, ours] =
                [&line.origin, origin].map(|it| format!("{:?} in {}", it.name, it.shards));
            faults.push(format!("{shard} is from another survey: {its} shards, not {ours}"));
        } else if let Some(other) = seen.insert(line.shard, path) {
            faults.push(format!("{shard} is repeated: {} has it too", other.display()));
        } else if let Some(fault) = ShardFile::new(path, budget).fault(line)? {
            faults.push(format!("{shard} {fault}"));
        }
    }
    for number in 1..=origin.shards {
        let shard = Shard::new(number, origin.shards)?;
        if !seen.contains_key(&shard) && shard.indices(origin.rules).next().is_some() {
            faults.push(format!("shard {shard} is missing, or unfinished with no row yet"));
        }
    }
    if faults.is_empty() {
        return Ok(());
    }
    Err(Error::input(format!("the shards cannot be merged:\n  {}", faults.join("\n  "))))
}

/// As [`run`](super::run()) for a whole survey, from the files of its shards.
pub fn merge<E: From<Error>>(
    paths: &[PathBuf],
    selection: Selection,
    limits: &Limits,
    mut take: impl FnMut(&Row) -> Result<(), E>,
) -> Result<SurveySummary, E> {
    let budget = Budget::new(limits);
    check(paths, &budget)?;
    let mut files: Vec<_> = paths.iter().map(|path| ShardFile::new(path, &budget)).collect();
    // The next row of each file, and the files in the order of those rows.
    let mut heads = BTreeMap::new();
    let mut order = BinaryHeap::new();
    let mut unread: Vec<_> = (0..files.len()).collect();
    let mut summary = SurveySummary::default();
    loop {
        for file in unread.drain(..) {
            if let Next::Row(line) = files[file].next()? {
                order.push(Reverse((line.index, file)));
                heads.insert(file, line);
            }
        }
        let Some(Reverse((index, file))) = order.pop() else { return Ok(summary) };
        let Line { rule, proof, .. } = &heads[&file];
        if let Some(rule) = summary.add(proof, selection, || rule.clone()) {
            take(&Row { index, rule, proof: *proof, place: None })?;
        }
        unread.push(file);
    }
}
