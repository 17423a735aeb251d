//! The quick way through a long row: plain numbers between blanks, read a block at a time.

use std::io::Read;

use grundy_core::{Result, engine::Budget};

use super::{reader::Reader, token::short};

/// Small enough to stay in the processor's cache between reading and parsing.
pub const BLOCK: u64 = 1 << 17;

/// `None` means that the input needs the full reader, which also names any fault.
pub fn read(mut source: impl Read, block: u64, budget: &Budget) -> Option<Result<Reader<'_>>> {
    let (mut reader, mut bytes, mut before_line) = (Reader::within(budget), Vec::new(), 0);
    loop {
        let ended = source.by_ref().take(block).read_to_end(&mut bytes).ok()? == 0;
        if ended {
            bytes.push(b'\n');
        }
        let whole = bytes.iter().rposition(u8::is_ascii_whitespace).map_or(0, |last| last + 1);
        if bytes.len() - whole > 18 {
            return None;
        }
        let mut rest = &bytes[..whole];
        while let [byte, after @ ..] = rest {
            match byte {
                b' ' | b'\t' => rest = after,
                b'\n' | b'\r' => {
                    reader.end_line(std::mem::replace(&mut before_line, reader.numbers.row.len()));
                    rest = after;
                }
                _ => {
                    // A number that begins with 0 may be the end of `1 000`.
                    let (value, len) = short(rest).filter(|found| *byte != b'0' || found.1 == 1)?;
                    reader.numbers.row.push(value);
                    rest = match &rest[len..] {
                        [b' ', after @ ..] => after,
                        after @ [b'\t' | b'\n' | b'\r', ..] => after,
                        _ => return None,
                    };
                }
            }
        }
        bytes.drain(..whole);
        if let Err(error) = reader.check() {
            return Some(Err(error));
        } else if ended {
            return Some(Ok(reader));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{file::decode, numbers::parse};

    #[test]
    fn it_agrees_with_the_full_reader_wherever_it_answers() {
        let pieces =
            ["2", "3", "0", "000", "-", "123456789", " ", " ", " ", "\n", "\r\n", "\t", ","];
        let (mut random, mut answered) = (fastrand::Rng::with_seed(1), 0);
        let budget = Budget::new(&grundy_core::Limits::new());
        for _ in 0..100_000 {
            let text =
                String::from_iter((0..random.usize(..14)).filter_map(|_| random.choice(pieces)));
            if let Some(reader) = read(text.as_bytes(), random.u64(1..30), &budget) {
                let full = parse(&decode(text.clone().into()).unwrap(), Default::default());
                assert_eq!(
                    format!("{:?}", reader.unwrap().finish(Default::default())),
                    format!("{full:?}"),
                    "{text:?}"
                );
                answered += 1;
            }
        }
        assert!(answered > 20_000, "{answered}");
    }
}
