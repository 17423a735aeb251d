//! Opening a search's checkpoint: making sure of its game, and reading what it holds.

use std::{path::Path, sync::OnceLock};

use super::{
    Solves, Store,
    facts::Facts,
    facts_limit,
    fingerprint::{Fingerprint, Node, OTHER_START, THOROUGH},
    other_rules,
    record::{FACTS, Header, Reader, SUBJECT, VALUES},
    saver::Saver,
    values::Extent,
};
use crate::{Game, Limits, Result, checkpoint::Journal, engine::Budget};

/// What a solver found in its checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept {
    /// How many results earlier searches had saved.
    pub results: u64,
    /// The bytes of an unfinished save at the end of the file, which are dropped.
    pub dropped_bytes: u64,
}

/// The position from which a game's rules are sampled, for a front end that reads it from text.
///
/// A new file notes the text. So a game with no one first position, such as Cram, is sampled from the
/// same position in every run.
#[doc(hidden)]
pub struct Start<'a, P> {
    pub text: &'a str,
    pub read: &'a dyn Fn(&str) -> Result<P>,
}

impl Store {
    /// Opens or creates a checkpoint. One that is refused is left as it was.
    pub fn open<G: Game>(
        path: &Path,
        solves: Solves,
        game: &G,
        start: Start<G::Position>,
        limits: &Limits,
    ) -> Result<(Self, Kept)> {
        let read = |text: &str| Ok(Box::new((game, (start.read)(text)?)) as Box<dyn Node>);
        let start = Start { text: start.text, read: &read };
        Opening { path, solves, start, budget: Budget::new(limits) }.open()
    }
}

struct Opening<'a, 'g> {
    path: &'a Path,
    solves: Solves,
    start: Start<'a, Box<dyn Node<'g> + 'g>>,
    budget: Budget,
}

/// What the records so far hold.
#[derive(Default)]
struct Contents {
    facts: Facts,
    fact_count: u64,
    values: Extent,
}

impl Opening<'_, '_> {
    fn open(&self) -> Result<(Store, Kept)> {
        // This comes first, so that a game which cannot be kept leaves no file behind.
        let start = (self.start.read)(self.start.text)?;
        let fingerprint = Fingerprint::of(&*start, THOROUGH, &self.budget)?;
        let ours = Header { solves: self.solves, fingerprint, start: self.start.text.into() };
        let mut has_header = false;
        let mut contents = Contents::default();
        contents.facts.keep_within(facts_limit(&self.budget));
        let journal = Journal::open(self.path, SUBJECT, &mut |payload| {
            self.budget.check()?;
            if std::mem::replace(&mut has_header, true) {
                return Ok(contents.load(payload, self.solves).is_some());
            }
            Header::read(payload)
                .map_or(Ok(false), |found| self.compare(&ours, &found).map(|()| true))
        })?;
        let Contents { facts, fact_count, values } = contents;
        let kept =
            Kept { results: fact_count + values.count as u64, dropped_bytes: journal.dropped };
        let saver = Saver::new(journal);
        if !has_header {
            saver.append(ours.to_payload())?;
        }
        let store = Store {
            path: self.path.into(),
            solves: self.solves,
            facts,
            had_facts: fact_count > 0,
            extent: values,
            values: OnceLock::new(),
            saver,
            sampled: false,
        };
        Ok((store, kept))
    }

    /// Fails unless the header that was `found` is of the same game as `ours`.
    fn compare(&self, ours: &Header, found: &Header) -> Result<()> {
        let refuse = |difference| Err(other_rules(self.path, difference));
        let fingerprint = match (found.solves, ours.solves) {
            (Solves::Nimbers, Solves::Scores) => {
                return refuse("it holds the nimbers of normal play, and this search finds scores");
            }
            (Solves::Scores, Solves::Nimbers) => {
                return refuse("it holds scores, and this search finds the nimbers of normal play");
            }
            _ if found.start == ours.start => ours.fingerprint,
            _ => match (self.start.read)(&found.start) {
                Ok(start) => Fingerprint::of(&*start, THOROUGH, &self.budget)?,
                Err(_) => return refuse(OTHER_START),
            },
        };
        found.fingerprint.difference(fingerprint).map_or(Ok(()), refuse)
    }
}

impl Contents {
    /// Takes in the facts of a record, or counts its values. `None` if it makes no sense.
    fn load(&mut self, payload: &[u8], solves: Solves) -> Option<()> {
        let (&kind @ (FACTS | VALUES), entries) = payload.split_first()? else { return None };
        let mut reader = Reader(entries);
        while !reader.0.is_empty() {
            if kind == FACTS {
                let (key, fact, work) = reader.fact()?;
                self.facts.add(key, fact, work)?;
                self.fact_count += 1;
            } else if solves.has_value(reader.value()?.1) {
                self.values.count += 1;
            } else {
                return None;
            }
        }
        self.values.len += if kind == VALUES { entries.len() } else { 0 };
        Some(())
    }
}
