//! The reader that takes a row line by line, and then judges its shape.

use grundy_core::{Error, Result, engine::Budget};

use super::{
    token::{integer, is_separator, token},
    totals::Totals,
};
use crate::{
    cases::{self, Cases, Guess, LineStarts, Shape},
    context::{Note, fault},
    lines::title_note,
    table::Column,
    words::{excerpt, is_missing_value, is_wrapping, names_a_total},
};

/// The headers under which a table may keep its coins.
pub const HEADERS: [&str; 6] = ["coins", "gold", "value", "values", "amount", "pots"];

/// A row, and what the user should know about how it was read.
#[derive(Debug, Default)]
pub struct Numbers {
    /// The numbers, without any count or total.
    pub row: Vec<i64>,
    /// What was skipped, and why.
    pub notes: Vec<Note>,
    /// If the input is many cases, the places in `row` of each. Their lengths lie between them.
    pub cases: Option<Cases>,
}

/// What the user has said about the shape of the input. The rest is decided by that shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// Whether the first number is a count: of the pots, or with `cases` of those.
    pub counted: Option<bool>,
    /// Whether it is many cases.
    pub cases: bool,
}

impl Numbers {
    fn note(&mut self, note: String) {
        self.notes.push(Note::Plain(note));
    }
}

/// What has been seen of the shape of the input.
#[derive(Default)]
pub struct Reader<'a> {
    budget: Option<&'a Budget>,
    pub numbers: Numbers,
    totals: Totals,
    lines_with_numbers: usize,
    on_first_line: usize,
    line_starts: LineStarts,
    first_is_labelled: bool,
    /// Whether a line was just `coins`, after which no title can come.
    after_header: bool,
    /// A header that names several columns.
    columns_on: Option<usize>,
    /// Commas with digits on both sides: all of them, and those that could mark thousands.
    tight_commas: usize,
    thousands_commas: usize,
    thousands_on: Option<usize>,
}

fn ambiguous_comma(line: usize) -> Error {
    let hint = "hint: write numbers without thousands marks, and use one kind of separator";
    fault(line, format!("a comma or space here may be inside a number or between two\n  {hint}"))
}

/// The label and the number of a line such as `Total: 18`.
fn labelled_total(line: &str) -> Option<(&str, i64)> {
    let line = line.trim_matches(is_separator);
    let starts_number = |c: char| c.is_ascii_digit() || "-−".contains(c);
    let (label, number) = line.split_at(line.find(starts_number).filter(|&place| place > 0)?);
    let label = label.trim_end_matches(is_separator);
    names_a_total(label).then(|| Some((label, integer(number).ok()?)))?
}

impl<'a> Reader<'a> {
    pub fn within(budget: &'a Budget) -> Self {
        Self { budget: Some(budget), ..Self::default() }
    }

    /// Fails if the row has outgrown the memory, or the time is up.
    pub fn check(&self) -> Result<()> {
        let Some(budget) = self.budget else { return Ok(()) };
        let most = budget.memory() / size_of::<i64>();
        if self.numbers.row.len() > most {
            return Err(Error::memory(budget.memory(), format!("fewer than {most} pots fit")));
        }
        budget.check()
    }

    fn push(&mut self, number: i64) -> Result<()> {
        /// The numbers between two looks at the limits.
        const CHECK_EVERY: usize = 1 << 16;

        self.numbers.row.push(number);
        if self.numbers.row.len().is_multiple_of(CHECK_EVERY) { self.check() } else { Ok(()) }
    }

    /// Reads a column of a table.
    pub fn column(&mut self, column: &Column) -> Result<()> {
        self.numbers.note(column.note());
        for cell in column.cells() {
            let coins = integer(&cell.text).map_err(|why| fault(cell.line, why))?;
            match &cell.total {
                Some(label) => {
                    let note = self.totals.skip(cell.line, label, coins, &self.numbers.row)?;
                    self.numbers.note(note);
                }
                None => self.push(coins)?,
            }
        }
        Ok(())
    }

    pub fn line(&mut self, number: usize, mut line: &str) -> Result<()> {
        let before = self.numbers.row.len();
        if is_wrapping(line) {
            return Ok(());
        } else if let Some((label, total)) = labelled_total(line).filter(|_| before > 0) {
            let note = self.totals.skip(number, label, total, &self.numbers.row)?;
            self.numbers.note(note);
            return Ok(());
        } else if before <= 1
            && !is_missing_value(line)
            && line.trim_start_matches(is_separator).starts_with(char::is_alphabetic)
        {
            let labelled = line.rsplit_once([':', '=']).map(|(_, rest)| rest).filter(|rest| {
                let mut trial = Self::default();
                !rest.contains(char::is_alphabetic) && !rest.contains('/') && {
                    let read = trial.row(number, rest);
                    read.is_ok() || !trial.numbers.row.is_empty()
                }
            });
            match labelled {
                Some(rest) => line = rest,
                None if before == 0 && !self.after_header => {
                    let word = line.trim_matches(is_separator);
                    self.after_header = word.eq_ignore_ascii_case(HEADERS[0]);
                    let cells = line.split([',', ';', '\t']).filter(|cell| !cell.trim().is_empty());
                    self.columns_on = (cells.count() > 1).then_some(number);
                    self.numbers.note(title_note(number, line));
                    return Ok(());
                }
                None => {}
            }
            self.first_is_labelled |= before == 0;
        }
        self.row(number, line)?;
        self.end_line(before);
        Ok(())
    }

    /// Takes note of a line, before which the row had this many numbers.
    pub fn end_line(&mut self, before: usize) {
        if self.numbers.row.len() > before {
            self.lines_with_numbers += 1;
            self.line_starts.insert(before);
            self.on_first_line =
                if before == 0 { self.numbers.row.len() } else { self.on_first_line };
        }
    }

    /// Reads the numbers of one line.
    fn row(&mut self, number: usize, line: &str) -> Result<()> {
        let (mut rest, mut previous) = (line, "");
        let (commas_before, mut without_comma) = (self.tight_commas, false);
        loop {
            let from_token = match rest.as_bytes() {
                [b'0'..=b'9', ..] => rest,
                [b' ' | b',', b'0'..=b'9', ..] => &rest[1..],
                _ => rest.trim_start_matches(is_separator),
            };
            if !from_token.starts_with(|c: char| c.is_ascii_digit()) {
                if is_missing_value(from_token) {
                    return Err(fault(
                        number,
                        format!("{} stands for a missing number", excerpt(from_token)),
                    ));
                } else if from_token.is_empty()
                    || from_token.starts_with('#')
                    || from_token.starts_with("//")
                {
                    break;
                }
            }
            let gap = &rest[..rest.len() - from_token.len()];
            if gap.len() > usize::from(!previous.is_empty())
                && gap.matches([',', ';']).count() > usize::from(!previous.is_empty())
            {
                return Err(fault(
                    number,
                    format!("the cell before {} is empty", excerpt(from_token)),
                ));
            }
            let (value, length) = token(from_token).map_err(|reason| fault(number, reason))?;
            let current;
            (current, rest) = from_token.split_at(length);
            if gap.ends_with('(') && rest.starts_with(')') && !self.numbers.row.is_empty() {
                return Err(fault(
                    number,
                    format!(
                        "({current}) may mean -{current}\n  hint: use a minus sign, or no brackets"
                    ),
                ));
            }
            if !previous.is_empty() {
                let leads = |digits: &str| digits.len() <= 3 && !digits.starts_with('0');
                let group = length == 3
                    && current.bytes().all(|b| b.is_ascii_digit())
                    && (previous.len() == 3 || leads(previous.trim_start_matches(['-', '−'])));
                let marks_thousands = || {
                    let padded = current.starts_with('0') && !previous.starts_with('0');
                    (padded && matches!(gap, "," | " "))
                        || matches!(gap, "'" | "’" | "\u{a0}" | "\u{2009}" | "\u{202f}")
                };
                if group && marks_thousands() {
                    return Err(ambiguous_comma(number));
                }
                if gap == "," {
                    self.tight_commas += 1;
                    if group {
                        self.thousands_commas += 1;
                        self.thousands_on.get_or_insert(number);
                    }
                } else {
                    without_comma = without_comma || !gap.contains(',');
                }
            }
            self.push(value)?;
            previous = current;
        }
        if without_comma && self.tight_commas > commas_before {
            return Err(ambiguous_comma(number));
        }
        Ok(())
    }

    pub fn finish(mut self, Layout { counted, cases }: Layout) -> Result<Numbers> {
        let row = &self.numbers.row;
        let count_at = |place: usize| usize::try_from(row[place]).ok();
        let shape = Shape { len: row.len(), count_at: &count_at, lines: &self.line_starts };
        let found = match (cases, counted) {
            (true, _) => Guess::Cases(shape.cases(counted)?),
            (false, None) => shape.guess(),
            (false, Some(_)) => Guess::Other,
        };
        match found {
            Guess::Cases(found) => {
                self.numbers.notes.extend((!cases).then(|| Note::Doubt(cases::found_note(&found))));
                Ok(Numbers { cases: Some(found), ..self.numbers })
            }
            Guess::Doubtful => self.one_row(counted, true),
            Guess::Other => self.one_row(counted, false),
        }
    }

    fn one_row(self, counted: Option<bool>, may_be_cases: bool) -> Result<Numbers> {
        let Numbers { mut row, mut notes, .. } = self.numbers;
        let Some((&first, after)) = row.split_first() else {
            return match (notes.first(), counted) {
                (Some(Note::Plain(note)), _) => {
                    Err(Error::input(format!("there are no numbers: {note}")))
                }
                (_, Some(true)) => {
                    Err(Error::input("there is no count, though --counted was given"))
                }
                _ => Ok(Numbers::default()),
            };
        };
        let counts = usize::try_from(first) == Ok(after.len());
        let lone_first = self.on_first_line == 1 && self.lines_with_numbers > 1;
        let as_in_contests =
            counts && lone_first && self.lines_with_numbers == 2 && after.len() >= 2;
        let has_count = counted.unwrap_or(as_in_contests);
        if let Some(line) = self.thousands_on
            && self.thousands_commas == self.tight_commas
            && self.tight_commas + usize::from(has_count) < after.len()
        {
            return Err(ambiguous_comma(line));
        }
        if let Some(line) =
            self.columns_on.filter(|_| self.on_first_line > 1 && self.lines_with_numbers > 1)
        {
            return Err(fault(
                line,
                "this header begins a table\n  hint: name one column `coins`, or keep only that",
            ));
        }
        if has_count && !counts {
            return Err(Error::input(format!(
                "the count is {first}, but {} numbers follow it",
                after.len()
            )));
        }
        if counted.is_none() && !has_count && lone_first && self.first_is_labelled {
            return Err(Error::input(format!(
                "{first} stands alone after a label, and may be a title, a count or a pot\n  \
                 hint: remove its line, or give --counted or --counted=no"
            )));
        }
        let as_pot = format!("the first number, {first}, is read as a pot");
        notes.extend(match counted {
            Some(_) => None,
            None if has_count => Some(Note::Plain(format!(
                "the first number, {first}, is read as a count; --counted=no reads it as a pot"
            ))),
            None if lone_first && counts => {
                Some(Note::Doubt(format!("{as_pot}; if it counts the others, give --counted")))
            }
            None if lone_first && !may_be_cases && row.len() > self.lines_with_numbers => {
                Some(Note::Plain(format!("{as_pot}, and all lines as one row")))
            }
            None => None,
        });
        notes.extend(
            (may_be_cases && !has_count).then(|| Note::Doubt(cases::doubt_note("one row"))),
        );
        if has_count {
            row.remove(0);
        }
        Ok(Numbers { row, notes, cases: None })
    }
}
