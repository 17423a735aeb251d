//! Strings pieces of every notation together at random. No reader may panic, and a rule must read back
//! from its name.

use clap::Parser;
use grundy::{
    boards::{Board, Chomp, ConnectFour, Cram, Kalah, TicTacToe, Wythoff},
    heap::HeapRule,
};

use super::{decode, edges, lines, numbers};
use crate::{args::Cli, rule::Rule, run::Run};

const PIECES: &str = "0 1 4 7 000 99999999999999999999 1e3 ^ . .. , , ; - − + x o # | / \" ' “ ( ) [ { : = a1 Pots from to -> é \u{a0} \t \n \n powers:";

fn board(board: &impl Board, text: &str, run: &Run) -> bool {
    let found = lines::first_fields(text, run, |field| Ok(board.read(field)?)).unwrap_or_default();
    found.iter().any(|(_, position)| !board.draw(position).is_empty())
}

#[test]
fn every_reader_survives_fuzzing() {
    let run = Run::start(&Cli::parse_from(["grundy", "pots", "--quiet"]).options);
    let pieces: Vec<_> = PIECES.split(' ').chain([" ", " "]).collect();
    let (four, three, kalah) = (
        ConnectFour::new(7, 6).unwrap(),
        TicTacToe::new(3, 3, 3).unwrap(),
        Kalah::new(2, 2).unwrap(),
    );
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), [0; 9]);
    for _ in 0..100_000 {
        let text =
            String::from_iter((0..random.usize(1..9)).map(|_| *random.choice(&pieces).unwrap()));
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(decode(windows).as_ref(), Some(&text));
        let rule = Rule::parse(&text)
            .inspect(|rule| assert_eq!(Rule::parse(&rule.name()).unwrap().name(), rule.name()));
        let read = [
            rule.is_ok(),
            numbers::parse(&text, None).is_ok(),
            edges::parse(&text, &run).is_ok(),
            board(&four, &text, &run),
            board(&three, &text, &run),
            board(&kalah, &text, &run),
            board(&Chomp, &text, &run),
            board(&Cram, &text, &run),
            board(&Wythoff, &text, &run),
        ];
        accepted.iter_mut().zip(read).for_each(|(count, read)| *count += u32::from(read));
    }
    assert!(accepted.iter().all(|&count| count > 20), "{accepted:?}");
}
