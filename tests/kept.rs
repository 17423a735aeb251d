//! Searches in a checkpoint: they resume, answer again at once, and refuse another game's file.

use std::{fs, path::Path};

use grundy::{
    Error, Game, Misere, Negamax, Result, Score, SpragueGrundy, Sum, Union,
    boards::{Board, Chomp, ConnectFour, Cram, Wythoff},
    check_game,
    heap::{Subtraction, Table, TableKind},
};

/// Take one, two or three stones, with a change to the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Edited {
    Not,
    /// The same game, with its moves in another order and a hint.
    Harmlessly,
    FourToo,
    Payoff,
    Reward,
    ExtraTurn,
    /// Only a heap of 500 has other moves.
    FarFromTheStart,
    Bytes,
    NoBytes,
}

impl Game for Edited {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &heap: &u32) -> impl IntoIterator<Item = u32> {
        let takes: &[u32] = match (self, heap) {
            (Self::Harmlessly, _) => &[3, 1, 2],
            (Self::FourToo, _) | (Self::FarFromTheStart, 500) => &[1, 2, 3, 4],
            _ => &[1, 2, 3],
        };
        takes.iter().copied().filter(move |&take| take <= heap)
    }
    fn play(&self, heap: &u32, take: &u32) -> u32 {
        heap - take
    }
    fn payoff(&self, _: &u32) -> Score {
        if *self == Self::Payoff { 1 } else { -1 }
    }
    fn reward(&self, &heap: &u32, &take: &u32) -> Score {
        ((*self, heap, take) == (Self::Reward, 7, 2)).into()
    }
    fn moves_again(&self, &heap: &u32, _: &u32) -> bool {
        (*self, heap) == (Self::ExtraTurn, 5)
    }
    fn bounds(&self, _: &u32) -> std::ops::RangeInclusive<Score> {
        if *self == Self::Harmlessly { -1..=1 } else { -9..=9 }
    }
    fn position_bytes(&self, heap: &u32) -> Option<Vec<u8>> {
        match self {
            Self::NoBytes => None,
            Self::Bytes => Some(heap.to_be_bytes().into()),
            _ => Some(heap.to_le_bytes().into()),
        }
    }
}

/// The value of a heap and the nodes that it took, with a file that knows the game from `start`.
fn solve(game: Edited, path: &Path, start: u32, heap: u32) -> Result<(Score, u64)> {
    let mut solver = Negamax::new(game).threads(1);
    solver.checkpoint(path, &start)?;
    Ok((solver.value(&heap)?, solver.work().nodes))
}

/// The reason for which `open` refuses the file, which it must leave as it was.
#[track_caller]
fn refusal<T>(path: &Path, open: impl FnOnce() -> Result<T>) -> String {
    let before = fs::read(path).unwrap();
    let Err(Error::Input { reason, .. }) = open() else { panic!("accepted") };
    assert!(fs::read(path).unwrap() == before);
    reason
}

#[test]
fn other_rules_are_refused_with_what_differs() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("stones");
    assert_eq!(solve(Edited::Not, path, 30, 500).unwrap().0, -1);
    for (game, start, cause) in [
        (Edited::FourToo, 30, "its moves differ"),
        (Edited::ExtraTurn, 30, "its moves differ"),
        (Edited::Payoff, 30, "its rewards or payoffs differ"),
        (Edited::Reward, 30, "its rewards or payoffs differ"),
        (Edited::Bytes, 30, "its first position differs"),
        (Edited::Not, 31, "its first position differs"),
        (Edited::FarFromTheStart, 30, "play from this position"),
        (Edited::NoBytes, 30, "`Game::position_bytes`"),
    ] {
        let reason = refusal(path, || solve(game, path, start, 500));
        assert!(reason.contains(cause), "{game:?}: {reason}");
    }
    let misere = || Negamax::new(Misere::new(Edited::Not)).checkpoint(path, &30);
    assert!(refusal(path, misere).contains("misère"));
    assert_eq!(solve(Edited::Harmlessly, path, 30, 500), Ok((-1, 0)));
}

#[test]
fn the_sample_reaches_the_end_of_a_deep_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("stones");
    solve(Edited::Not, path, 200_000, 4).unwrap();
    assert!(refusal(path, || solve(Edited::Payoff, path, 200_000, 9)).contains("payoffs differ"));
}

#[test]
fn a_game_with_no_bytes_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("stones");
    assert!(matches!(solve(Edited::NoBytes, path, 30, 30), Err(Error::Input { .. })));
    assert!(!path.exists());
}

#[test]
fn a_table_and_a_search_refuse_each_others_files_and_a_file_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let [search, table] = &["search", "table"].map(|name| folder.path().join(name));
    let new_table = || Table::new(Subtraction::new([1, 2, 3]).unwrap(), TableKind::Nimbers);
    new_table().checkpoint(table).unwrap();
    let mut holder = Negamax::new(Edited::Not);
    holder.checkpoint(search, &30).unwrap();
    assert!(refusal(search, || solve(Edited::Not, search, 30, 30)).contains("in use"));
    drop(holder);
    assert!(refusal(search, || new_table().checkpoint(search)).contains("checkpoint of `search`"));
    assert!(refusal(table, || solve(Edited::Not, table, 30, 30)).contains("not of `search`"));
    let nimbers = || SpragueGrundy::new(&Chomp).checkpoint(search, &Chomp.read("2x2").unwrap());
    assert!(refusal(search, nimbers).contains("it holds scores"));
}

#[test]
fn cut_at_any_byte_it_resumes_and_changed_at_any_it_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("stones");
    let mut ends = Vec::new();
    for heap in [9, 41, 60] {
        solve(Edited::Not, path, 5, heap).unwrap();
        ends.push(fs::metadata(path).unwrap().len() as usize);
    }
    let whole = fs::read(path).unwrap();
    for len in 0..=whole.len() {
        fs::write(path, &whole[..len]).unwrap();
        let (value, nodes) = solve(Edited::Not, path, 5, 41).unwrap();
        assert_eq!((value, nodes == 0), (1, len >= ends[1]), "{len}");
    }
    for place in 0..ends[1] {
        let mut changed = whole.clone();
        changed[place] ^= 0x10;
        fs::write(path, changed).unwrap();
        refusal(path, || solve(Edited::Not, path, 5, 41));
    }
}

/// Random changes with their checksums mended, so that they reach the decoder and the search.
#[test]
fn the_reader_survives_fuzzing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("stones");
    solve(Edited::Not, path, 5, 30).unwrap();
    let sound = fs::read(path).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut refusals = 0;
    for _ in 0..300 {
        let mut payload = vec![random.u8(1..3)];
        for _ in 0..random.u8(1..4) {
            // A heap, a number, a kind of fact and its work.
            payload.extend([4, random.u8(28..42), 0, 0, 0, random.u8(..5), random.u8(..6), 9]);
        }
        let place = random.usize(..2 * payload.len());
        payload
            .splice(place.min(payload.len())..place.min(payload.len()), vec![0xff; place % 3 * 5]);
        let head = [payload.len() as u32, crc32fast::hash(&payload)].map(u32::to_le_bytes).concat();
        let checksum = crc32fast::hash(&head).to_le_bytes();
        fs::write(path, [&sound, &head, &checksum[..], &payload].concat()).unwrap();
        if let Err(error) = solve(Edited::Not, path, 5, 40) {
            assert!(matches!(error, Error::Input { .. }), "{error}");
            refusals += 1;
        }
    }
    assert!((100..290).contains(&refusals), "{refusals}");
}

/// Cuts a file as a kill would, some way through.
fn cut(path: &Path, percent: usize) {
    let whole = fs::read(path).unwrap();
    fs::write(path, &whole[..whole.len() * percent / 100]).unwrap();
}

#[test]
fn scores_resume_in_fewer_nodes_and_serve_as_a_book() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("connect4");
    let game = ConnectFour::new(6, 5).unwrap();
    let start = game.read("3").unwrap();
    let open = |memory| {
        let mut solver = Negamax::new(&game).threads(1).memory(memory);
        solver.checkpoint(path, &game.start()).unwrap();
        solver
    };
    let nodes = |mut solver: Negamax<&ConnectFour>, text, value| {
        assert_eq!(solver.value(&game.read(text).unwrap()), Ok(value));
        solver.work().nodes
    };
    let fresh = || Negamax::new(&game).threads(1).memory(64 << 20);
    let whole = nodes(fresh(), "3", 0);
    assert_eq!(nodes(open(64 << 20), "3", 0), whole, "a new file changes no search");
    cut(path, 90);
    assert!(nodes(open(64 << 20), "3", 0) < whole * 3 / 4);
    let reply = fresh().value(&game.read("34").unwrap()).unwrap();
    assert!(nodes(open(64 << 20), "34", reply) < nodes(fresh(), "34", reply));

    let answers = |solver: &mut Negamax<_>| (solver.best_move(&start), solver.line(&start));
    let expected = answers(&mut fresh());
    assert_eq!(answers(&mut open(64 << 20)), expected);
    // The smaller memory has room for the answers, and for few of the other facts.
    for memory in [64 << 20, 1 << 20] {
        let mut again = open(memory);
        assert_eq!((answers(&mut again), again.work().nodes), (expected.clone(), 0));
    }
}

#[test]
fn nimbers_resume_in_fewer_nodes_by_either_search() {
    fn check<B: Board + grundy::Impartial>(board: &B, size: &str, memory: usize) {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("board");
        let start = board.read(size).unwrap();
        let solve = |is_kept: bool| {
            let mut solver = SpragueGrundy::new(board).threads(1).memory(memory);
            if is_kept {
                solver.checkpoint(path, &start).unwrap();
            }
            let answers = (solver.nimber(&start), solver.line(&start));
            (format!("{answers:?}"), solver.work().nodes)
        };
        let (expected, whole) = solve(false);
        assert!(!expected.contains("Err"));
        assert_eq!(solve(true).0, expected);
        cut(path, 70);
        let (answers, nodes) = solve(true);
        assert_eq!(answers, expected);
        assert!(0 < nodes && nodes < whole * 9 / 10, "{size}: {nodes} of {whole}");
        assert_eq!(solve(true), (expected, 0));
    }
    check(&Cram, "5x7", 64 << 20);
    check(&Chomp, "9x10", 64 << 20);
    // A quarter of this holds only some of the values.
    check(&Chomp, "9x10", 5 << 20);
}

#[test]
fn the_adapters_keep_positions_apart() {
    let sum = Sum::new(Union::new(Wythoff, Wythoff));
    let start = vec![grundy::Either::First((2, 3)), grundy::Either::Second((2, 3))];
    assert!(sum.position_bytes(&start).is_some());
    assert_eq!(check_game(&Misere::new(sum), &start).unwrap().solved, 12 * 12);
    let heaps = Sum::new(grundy::heap::HeapGame::new(Subtraction::new([1]).unwrap()));
    let bytes = |parts: [&[u64]; 2]| {
        heaps.position_bytes(&parts.map(|part| part.iter().copied().collect()).into())
    };
    assert_ne!(bytes([&[1, 2], &[3]]), bytes([&[1], &[2, 3]]));
}
