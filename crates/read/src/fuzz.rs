//! Strings pieces of every notation together at random. No reader may panic, and a rule must read back
//! from its name.

use grundy_boards::{Board, Chomp, ConnectFour, Cram, Kalah, TicTacToe, Wythoff};
use grundy_core::Limits;
use grundy_heap::HeapRule;
use grundy_rules::Rule;

use crate::{
    context::Context,
    edges,
    file::decode,
    heaps, items,
    numbers::{self, Layout},
    words::plain,
};

const PIECES: &str = "0 1 4 7 000 99999999999999999999 1e3 ^ . .. , , ; - − + x o # | / \" ' “ ( ) [ { : = a1 Pots from to -> é \u{a0} \t \n \n powers:";

fn board(board: &impl Board, text: &str, context: &Context) -> bool {
    let found = items::positions(text, context, &mut |field| board.read(field).map(drop));
    let is_drawn = |field| !board.draw(&board.read(&plain(field)).unwrap()).is_empty();
    found.unwrap_or_default().iter().any(is_drawn)
}

#[test]
fn every_reader_survives_fuzzing() {
    let context = Context::new(&Limits::new(), &|_| {});
    let pieces: Vec<_> = PIECES.split(' ').chain([" ", " "]).collect();
    let (four, three, kalah) = (
        ConnectFour::new(7, 6).unwrap(),
        TicTacToe::new(3, 3, 3).unwrap(),
        Kalah::new(2, 2).unwrap(),
    );
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), [0; 13]);
    for _ in 0..100_000 {
        let text =
            String::from_iter((0..random.usize(1..9)).map(|_| *random.choice(&pieces).unwrap()));
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(decode(windows).as_ref(), Some(&text));
        let rule = text
            .parse::<Rule>()
            .inspect(|rule| assert_eq!(rule.name().parse::<Rule>().unwrap().name(), rule.name()));
        let read = [
            rule.is_ok(),
            numbers::parse(&text, Layout::default()).is_ok(),
            numbers::parse(&text, Layout { counted: None, cases: true }).is_ok(),
            heaps::sums(&text, false, None, &context).is_ok(),
            edges::parse(&text, None, &context).is_ok(),
            edges::parse(&text, Some(true), &context).is_ok(),
            edges::parse(&format!("digraph {{ {text} }}"), None, &context).is_ok(),
            board(&four, &text, &context),
            board(&three, &text, &context),
            board(&kalah, &text, &context),
            board(&Chomp, &text, &context),
            board(&Cram, &text, &context),
            board(&Wythoff, &text, &context),
        ];
        accepted.iter_mut().zip(read).for_each(|(count, read)| *count += u32::from(read));
    }
    assert!(accepted.iter().all(|&count| count > 20), "{accepted:?}");
}
