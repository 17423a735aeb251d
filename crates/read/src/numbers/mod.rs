//! A row of whole numbers, however it was typed or saved.

mod plain;
mod reader;
mod token;
mod totals;

use std::{fs::File, path::Path};

use grundy_core::{Limits, Result, engine::Budget};
use reader::{HEADERS, Reader};
pub use reader::{Layout, Numbers};
pub use token::integer;

use crate::{context::Context, file, table};

/// As [`parse`], from a file or from standard input, within the memory and time of `context`.
pub fn read(path: &Path, layout: Layout, context: &Context) -> Result<Numbers> {
    let budget = context.budget();
    let file = (path.is_file() && path != "-").then(|| File::open(path).ok()).flatten();
    if let Some(reader) = file.and_then(|file| plain::read(file, plain::BLOCK, budget)) {
        return reader?.finish(layout);
    }
    let bytes = file::bytes(path)?;
    match plain::read(&bytes[..], plain::BLOCK, budget) {
        Some(reader) => reader?.finish(layout),
        None => parse_within(&file::decoded(path, bytes)?, layout, budget),
    }
}

/// Reads a row, or many cases.
pub fn parse(text: &str, layout: Layout) -> Result<Numbers> {
    parse_within(text, layout, &Budget::new(&Limits::new()))
}

fn parse_within(text: &str, layout: Layout, budget: &Budget) -> Result<Numbers> {
    let mut reader = Reader::within(budget);
    match table::column(text, &HEADERS).transpose()? {
        Some(column) if column.cells().nth(1).is_some() => reader.column(&column)?,
        _ => {
            (1..).zip(text.split('\n')).try_for_each(|(number, line)| reader.line(number, line))?
        }
    }
    reader.finish(layout)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, counted: Option<bool>) -> Result<Numbers> {
        super::parse(text, Layout { counted, cases: false })
    }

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
            assert_eq!(
                parse(&Vec::from_iter(row.iter().map(i64::to_string)).join(separator), None)
                    .unwrap()
                    .row,
                row
            );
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
                matches!(&failure, grundy_core::Error::Input { reason, .. } if reason.contains(cause)),
                "{text}: {failure:?}"
            );
        }
    }
}
