//! The many cases of a contest file.
//!
//! Each case is its length and then its numbers. Either the count of the cases comes first, or a 0 comes
//! after the last. The numbers alone may fit both forms, or be one long row after all, so their
//! lines decide.

use std::ops::Range;

use grundy_core::{Error, Result};

/// Where lines begin among some numbers.
#[derive(Debug, Default)]
pub struct LineStarts(Vec<u64>);

impl LineStarts {
    #[inline]
    pub fn insert(&mut self, place: usize) {
        if place / 64 >= self.0.len() {
            self.0.resize(place / 64 + 1, 0);
        }
        self.0[place / 64] |= 1 << (place % 64);
    }

    fn contains(&self, place: usize) -> bool {
        self.0.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }
}

/// The places of each case's numbers.
pub type Cases = Vec<Range<usize>>;

/// The numbers of a file, as far as they bear on its shape.
pub struct Shape<'a> {
    pub len: usize,
    /// The number at a place, if it could be a count.
    pub count_at: &'a dyn Fn(usize) -> Option<usize>,
    pub lines: &'a LineStarts,
}

/// How well the lines agree with a reading, the best last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// Some case is empty.
    Poor,
    /// Only the numbers agree.
    Loose,
    /// Each case has a line of its own, with its length at the start or on the line before.
    Exact,
}

/// What a file is, when no flag says.
pub enum Guess {
    /// It has the shape of cases, and of nothing else.
    Cases(Cases),
    /// It could be cases.
    Doubtful,
    Other,
}

impl Shape<'_> {
    /// Reads `count` cases from `place` on or, with no count, those up to a 0.
    fn walk(&self, mut place: usize, count: Option<usize>) -> Result<Cases, String> {
        let mut cases = Cases::new();
        while Some(cases.len()) != count {
            let number = cases.len() + 1;
            if place == self.len {
                return Err(format!("the numbers end before case {number}"));
            }
            let len =
                (self.count_at)(place).ok_or_else(|| format!("case {number} has no length"))?;
            place += 1;
            if len == 0 && count.is_none() {
                break;
            } else if len > self.len - place {
                let left = self.len - place;
                return Err(format!(
                    "case {number} has the length {len}, but {left} numbers are left"
                ));
            }
            cases.push(place..place + len);
            place += len;
        }
        match self.len - place {
            0 => Ok(cases),
            left => Err(format!("{left} numbers are left after case {}", cases.len())),
        }
    }

    fn counted(&self) -> Result<Cases, String> {
        let count = (self.len > 0).then(|| (self.count_at)(0)).flatten();
        self.walk(1, Some(count.ok_or("there is no count")?))
    }

    fn fit(&self, cases: &Cases) -> Fit {
        let starts_line = |place| place == self.len || self.lines.contains(place);
        let is_length_alone = cases.first().is_some_and(|case| starts_line(case.start));
        let has_its_line = |case: &Range<usize>| {
            starts_line(case.start - 1)
                && starts_line(case.start) == is_length_alone
                && !(case.start + 1..case.end).any(starts_line)
                && starts_line(case.end)
        };
        if cases.is_empty() || cases.iter().any(Range::is_empty) {
            Fit::Poor
        } else if cases.iter().all(has_its_line) {
            Fit::Exact
        } else {
            Fit::Loose
        }
    }

    /// The cases of a file that is said to have them. `counted` says whether their count comes first.
    pub fn cases(&self, counted: Option<bool>) -> Result<Cases> {
        let refusal = |reason| Error::input(format!("the input is not a list of cases: {reason}"));
        match (counted, self.counted(), self.walk(0, None)) {
            (Some(true), reading, _) | (Some(false), _, reading) => reading.map_err(refusal),
            (None, Ok(cases), Err(_)) | (None, Err(_), Ok(cases)) => Ok(cases),
            (None, Ok(counted), Ok(ended)) if self.fit(&counted) > self.fit(&ended) => Ok(counted),
            (None, Ok(counted), Ok(ended))
                if self.fit(&counted) < self.fit(&ended) || counted == ended =>
            {
                Ok(ended)
            }
            (None, Ok(_), Ok(_)) => Err(Error::input(
                "the first number may count the cases, or the last 0 may end them\n  \
                 hint: give --counted for the first, or --counted=no",
            )),
            (None, Err(counted), Err(ended)) => Err(refusal(format!(
                "if their count comes first, {counted}; if a 0 ends them, {ended}"
            ))),
        }
    }

    pub fn guess(&self) -> Guess {
        let has_lone_first = self.lines.contains(1);
        let counted = self.counted().ok().filter(|_| has_lone_first);
        // Without a count, only a 0 on a line of its own can be the end.
        let has_lone_zero = self.len > 1
            && self.lines.contains(self.len - 1)
            && (self.count_at)(self.len - 1) == Some(0);
        let ended = has_lone_zero.then(|| self.walk(0, None).ok()).flatten();
        // One case is plain only in three lines, and one number to a line may as well be a column.
        let is_plain = |cases: &Cases, least| {
            cases.len() >= least
                && self.fit(cases) == Fit::Exact
                && cases.iter().any(|it| it.len() > 1)
        };
        match (counted, ended) {
            (Some(cases), _) if is_plain(&cases, if self.lines.contains(2) { 1 } else { 2 }) => {
                Guess::Cases(cases)
            }
            (_, Some(cases)) if is_plain(&cases, 2) => Guess::Cases(cases),
            (None, None) => Guess::Other,
            _ => Guess::Doubtful,
        }
    }
}

/// The note that a file was found to be cases.
pub fn found_note(cases: &Cases) -> String {
    let plural = if cases.len() == 1 { "" } else { "s" };
    format!(
        "the input is read as {} case{plural}, as with --cases; --counted=no forbids that",
        cases.len()
    )
}

/// The note that a file was read in another way, and could be cases.
pub fn doubt_note(reading: &str) -> String {
    format!("the input is read as {reading}; if it is a list of cases, give --cases")
}
