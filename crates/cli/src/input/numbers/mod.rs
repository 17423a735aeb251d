//! A row of whole numbers, however it was typed or saved.

mod plain;
mod token;
mod totals;

use std::{fs::File, path::Path};

pub use token::integer;
use token::token;
use totals::Totals;
pub use totals::names_a_total;

use super::{excerpt, is_missing_value, is_wrapping, lines::title_note, table};
use crate::failure::{Failure, Result};

/// The headers under which a table may keep its coins.
const HEADERS: [&str; 6] = ["coins", "gold", "value", "values", "amount", "pots"];

/// A row, and what the user should know about how it was read.
#[derive(Debug, Default)]
pub struct Numbers {
    pub row: Vec<i64>,
    pub notes: Vec<String>,
}

/// What has been seen of the shape of the input.
#[derive(Default)]
struct Reader {
    numbers: Numbers,
    totals: Totals,
    lines_with_numbers: usize,
    on_first_line: usize,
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

fn fault(line: usize, reason: impl std::fmt::Display) -> Failure {
    Failure::input(reason.to_string()).on_line(line)
}

fn ambiguous_comma(line: usize) -> Failure {
    let hint = "hint: write numbers without thousands marks, and use one kind of separator";
    fault(line, format!("a comma or space here may be inside a number or between two\n  {hint}"))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|[](){}\"'“”‘’\u{feff}\u{200b}".contains(c)
}

/// The label and the number of a line such as `Total: 18`.
fn labelled_total(line: &str) -> Option<(&str, i64)> {
    let line = line.trim_matches(is_separator);
    let starts_number = |c: char| c.is_ascii_digit() || "-−".contains(c);
    let (label, number) = line.split_at(line.find(starts_number).filter(|&place| place > 0)?);
    let label = label.trim_end_matches(is_separator);
    names_a_total(label).then(|| Some((label, integer(number).ok()?)))?
}

/// As [`parse`], from a file or from standard input.
pub fn read(path: &Path, counted: Option<bool>) -> Result<Numbers> {
    let file = (path.is_file() && path != "-").then(|| File::open(path).ok()).flatten();
    if let Some(reader) = file.and_then(|file| plain::read(file, plain::BLOCK)) {
        return reader.finish(counted);
    }
    let bytes = super::bytes(path)?;
    match plain::read(&bytes[..], plain::BLOCK) {
        Some(reader) => reader.finish(counted),
        None => parse(&super::text(path, bytes)?, counted),
    }
}

/// Reads a row. `counted` says whether its first number is a count; `None` decides by its shape.
pub fn parse(text: &str, counted: Option<bool>) -> Result<Numbers> {
    let mut reader = Reader::default();
    if let Some(column) = table::column(text, &HEADERS).transpose()?.filter(|it| it.cells.len() > 1)
    {
        let Numbers { row, notes } = &mut reader.numbers;
        notes.push(column.note());
        for cell in &column.cells {
            let coins = integer(&cell.text).map_err(|why| fault(cell.line, why))?;
            match &cell.total {
                Some(label) => notes.push(reader.totals.skip(cell.line, label, coins, row)?),
                None => row.push(coins),
            }
        }
        return reader.finish(counted);
    }
    for (number, line) in (1..).zip(text.split('\n')) {
        reader.line(number, line)?;
    }
    reader.finish(counted)
}

impl Reader {
    fn line(&mut self, number: usize, mut line: &str) -> Result {
        let before = self.numbers.row.len();
        if is_wrapping(line) {
            return Ok(());
        } else if let Some((label, total)) = labelled_total(line).filter(|_| before > 0) {
            let note = self.totals.skip(number, label, total, &self.numbers.row)?;
            self.numbers.notes.push(note);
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
                    self.numbers.notes.push(title_note(number, line));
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
    fn end_line(&mut self, before: usize) {
        if self.numbers.row.len() > before {
            self.lines_with_numbers += 1;
            self.on_first_line =
                if before == 0 { self.numbers.row.len() } else { self.on_first_line };
        }
    }

    /// Reads the numbers of one line.
    fn row(&mut self, number: usize, line: &str) -> Result {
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
            self.numbers.row.push(value);
            previous = current;
        }
        if without_comma && self.tight_commas > commas_before {
            return Err(ambiguous_comma(number));
        }
        Ok(())
    }

    fn finish(self, counted: Option<bool>) -> Result<Numbers> {
        let Numbers { mut row, mut notes } = self.numbers;
        let Some((&first, after)) = row.split_first() else {
            return match (notes.first(), counted) {
                (Some(note), _) => Err(Failure::input(format!("there are no numbers: {note}"))),
                (_, Some(true)) => {
                    Err(Failure::input("there is no count, though --counted was given"))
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
            return Err(Failure::input(format!(
                "the count is {first}, but {} numbers follow it",
                after.len()
            )));
        }
        if counted.is_none() && !has_count && lone_first && self.first_is_labelled {
            return Err(Failure::input(format!(
                "{first} stands alone after a label, and may be a title, a count or a pot\n  \
                 hint: remove its line, or give --counted or --counted=no"
            )));
        }
        if has_count {
            row.remove(0);
            notes.extend(counted.is_none().then(|| {
                format!(
                    "the first number, {first}, is read as a count; --counted=no reads it as a pot"
                )
            }));
        } else if counted.is_none() && lone_first && row.len() > self.lines_with_numbers {
            notes.push(format!(
                "the first number, {first}, is read as a pot, and all lines as one row"
            ));
        }
        Ok(Numbers { row, notes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_row_in_many_spellings() {
        let spellings = [
            "5 -1 6 600",
            "Pots: 5, −1, 6, 600, ",
            "coins = [5,-1,6,600];",
            "Gold 2024\n\ncoins\n5\n-1\n6\n600\n\n",
            "4\n5 -1 6 600\n",
            "n: 4\npots: 5 -1 6 600",
            "\"5\";\"-1\";\"+6\";\"600\";",
            "# a comment\n5.0\t-1.00\t6\t6e2 // another",
            "Report\n,Coins,note\n0,5,\n1,-1,\"a, b\"\n\n2,6,\n3,600,\n",
            "a,b,c,d\n5,-1,6,600",
            "pot,coins\na,5\nb,-1\nc,6\nd,600\nTotal,610\n",
            "coins;pot\n5;a\n-1;b\n4;Subtotal\n6;c\n600;d\n606;Subtotal\n610;Grand total",
            "Pots: 5 -1 6 600\nSum = 610",
        ];
        for text in spellings {
            assert_eq!(parse(text, None).unwrap().row, [5, -1, 6, 600], "{text}");
        }
        assert_eq!(parse("3\n100,200,300", None).unwrap().row, [100, 200, 300]);
        assert_eq!(parse("-9223372036854775808", None).unwrap().row, [i64::MIN]);
    }

    #[test]
    fn the_fast_digits_agree_with_the_standard_parser() {
        let mut random = fastrand::Rng::with_seed(1);
        let row: Vec<_> = (0..20_000).map(|_| random.i64(..) >> random.u32(..64)).collect();
        for separator in [" ", ",", "\n", "\t", "; "] {
            assert_eq!(parse(&crate::output::join(&row, separator), None).unwrap().row, row);
        }
    }

    #[test]
    fn a_count_can_be_forced_or_forbidden() {
        assert_eq!(parse("2\n7 8", Some(false)).unwrap().row, [2, 7, 8]);
        assert_eq!(parse("2 7 8", Some(true)).unwrap().row, [7, 8]);
        assert_eq!(parse("2\n7\n8", None).unwrap().row, [2, 7, 8]);
        assert_eq!(parse("1\n7", None).unwrap().row, [1, 7]);
    }

    #[test]
    fn doubt_is_an_error_that_names_the_line() {
        let cases = [
            ("1,000 2,500", "line 1: a comma"),
            ("7\n1,200\n2,500", "line 2: a comma"),
            ("1,5;2,5", "line 1: a comma"),
            ("1 000 2 500", "line 1: a comma or space"),
            ("1'200", "line 1: a comma or space"),
            ("1\n2\n1.000", "line 3: `1.000` is not a whole number"),
            ("4 5-3", "`5-3` is not a whole number"),
            ("4 (5)", "may mean -5"),
            ("9223372036854775808", "does not fit"),
            ("id,size\n1,5\n2,7", "line 1: this header"),
            ("id,coins\n1,5\n\n2,\n3,7", "line 4: the cell under `coins` is empty"),
            ("coins\nabout 5\n6", "line 2: `about` is not"),
            ("Year: 2024\n5 6", "stands alone"),
            ("coins\nNaN\n5", "line 2: `NaN` stands for a missing number"),
            ("5\n#DIV/0!\n6", "missing number"),
            ("5,,6", "is empty"),
            (
                "pot,coins\na,5\nb,7\nTOTAL,13",
                "line 4: `TOTAL` is 13, but the pots above it sum to 12",
            ),
            ("five 1 6", "no numbers"),
        ];
        for (text, cause) in cases {
            let failure = parse(text, None).unwrap_err();
            assert!(
                matches!(&failure, Failure::Input(it) if it.contains(cause)),
                "{text}: {failure:?}"
            );
        }
    }
}
