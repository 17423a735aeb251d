//! The boards: known values, conformance, and their notation.

use crate::common::Nim;
use grundy::{
    Either, Game, Impartial, Misere, Negamax, Outcome, Retrograde, Score, SpragueGrundy, Sum,
    Union,
    boards::{Board, Chomp, ConnectFour, Cram, Domino, Graph, Kalah, Region, TicTacToe, Wythoff},
    check_game, check_impartial,
};

/// A game without its hints.
struct Bare<G>(G);

impl<G: Game> Game for Bare<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.0.play(position, mv)
    }
    fn payoff(&self, position: &G::Position) -> Score {
        self.0.payoff(position)
    }
}

fn value(board: impl Board, text: &str) -> Score {
    Negamax::new(&board).value(&board.read(text).unwrap()).unwrap()
}

fn nimber(board: impl Board + Impartial, text: &str) -> u32 {
    SpragueGrundy::new(&board).nimber(&board.read(text).unwrap()).unwrap().into()
}

#[test]
fn connect_four_has_tromps_results() {
    for (width, height, sign) in
        [(4, 4, 0), (5, 4, 0), (5, 5, 0), (6, 5, 0), (7, 4, 0), (6, 4, -1), (6, 6, -1)]
    {
        let game = ConnectFour::new(width, height).unwrap();
        assert_eq!(
            Negamax::new(&game).outcome(&game.start()),
            Ok(Outcome::from(sign)),
            "{width}x{height}"
        );
    }
    assert_eq!(
        value(ConnectFour::large(6, 4).unwrap(), ""),
        value(ConnectFour::new(6, 4).unwrap(), "")
    );
    assert_eq!(value(ConnectFour::large(11, 10).unwrap(), "10 10 9 9"), 52);
    assert_eq!(value(ConnectFour::new(7, 6).unwrap(), "1212121"), -18);
}

#[test]
fn positions_are_counted() {
    for (width, count) in [(4, 161_029), (5, 3_945_711)] {
        let game = ConnectFour::new(width, 4).unwrap();
        let analysis = Retrograde::new(Bare(&game)).analyse([game.start()]).unwrap();
        assert_eq!(
            (analysis.len(), analysis.get(&game.start()).unwrap().outcome),
            (count, Outcome::Draw)
        );
    }
    let game = TicTacToe::new(3, 3, 3).unwrap();
    assert_eq!(Retrograde::new(Bare(&game)).analyse([game.start()]).unwrap().len(), 5_478);
    assert_eq!(Retrograde::new(&game).analyse([game.start()]).unwrap().len(), 765);
}

#[test]
fn tic_tac_toe_kalah_and_wythoff() {
    for (size, expected) in
        [([3, 3, 3], 0), ([3, 4, 3], 1), ([4, 4, 4], 0), ([1, 1, 1], 1), ([2, 2, 3], 0)]
    {
        assert_eq!(
            value(TicTacToe::new(size[0], size[1], size[2]).unwrap(), ""),
            expected,
            "{size:?}"
        );
    }
    for (holes, seeds, margin) in
        [(3, 3, 2), (3, 6, -8), (4, 2, 6), (4, 3, 6), (5, 2, 2), (6, 2, 6)]
    {
        assert_eq!(value(Kalah::new(holes, seeds).unwrap(), ""), margin, "{holes}x{seeds}");
    }
    // From CGSuite.
    assert!(
        (0..=12)
            .map(|heap| nimber(Wythoff, &format!("10,{heap}")))
            .eq([10, 11, 9, 8, 13, 12, 0, 15, 16, 17, 14, 18, 7])
    );
}

#[test]
fn cram_has_its_published_nimbers() {
    // From Martin Schneider and MCGS.
    assert!(
        (3..=13)
            .map(|columns| nimber(Cram, &format!("3x{columns}")))
            .eq([0, 1, 1, 4, 1, 3, 1, 2, 0, 1, 2])
    );
    for (size, expected) in [
        ("10x3", 2),
        ("4x5", 2),
        ("4x7", 3),
        ("4x9", 1),
        ("5x5", 0),
        ("5x6", 2),
        ("5x7", 1),
        ("5x8", 1),
    ] {
        assert_eq!(nimber(Cram, size), expected, "{size}");
    }
    for (size, won) in [
        ("3x4", false),
        ("3x5", false),
        ("4x4", false),
        ("4x5", false),
        ("3x3", true),
        ("3x6", true),
        ("5x5", true),
    ] {
        let outcome = Negamax::new(Misere::new(Cram)).outcome(&Cram.read(size).unwrap()).unwrap();
        assert_eq!(outcome == Outcome::Win, won, "{size}");
    }
}

#[test]
fn chomp_has_its_nimbers_and_two_winning_bites() {
    assert_eq!(["3x4", "6x8", "8x10", "10x12"].map(|size| nimber(Chomp, size)), [9, 32, 51, 75]);
    let bites = SpragueGrundy::new(&Chomp).winning_moves(&[Chomp.read("8x10").unwrap()]).unwrap();
    assert_eq!(
        Vec::from_iter(bites.iter().map(|(_, bite)| (bite.row + 1, bite.column + 1))),
        [(5, 6), (4, 9)]
    );
    assert_eq!((nimber(Chomp, "1x63"), nimber(Chomp, "63x1")), (62, 62));
}

#[test]
fn the_least_positions_are_at_least_half_of_those_remembered() {
    fn check(board: impl Board + Impartial, text: &str) {
        let (position, mut solver) = (board.read(text).unwrap(), SpragueGrundy::new(&board));
        solver.nimber(&position).unwrap();
        let (least, stored) = (board.least_positions(&position), solver.work().stored);
        assert!((least..=2 * least).contains(&stored), "{text}: {least}, {stored}");
    }
    ["7x7", "3x20", "......|....##|...###"].into_iter().for_each(|bar| check(Chomp, bar));
    ["40,40", "70,9"].into_iter().for_each(|heaps| check(Wythoff, heaps));
}

#[test]
fn edges_added_together_or_singly_make_one_graph() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut name = || "é".repeat(random.usize(..3)) + &random.u32(..200).to_string()[1..];
    let edges = Vec::from_iter((0..1_000).map(|_| (name(), name())));
    let (mut together, mut singly) = (Graph::new(), Graph::new());
    together.add_edges(&edges).unwrap();
    edges.iter().for_each(|(from, to)| singly.add_edge(from, to).unwrap());
    let list = |graph: &Graph| {
        let entry = |node| (graph.draw(&node), Vec::from_iter(graph.moves(&node)));
        Vec::from_iter(graph.nodes().map(entry))
    };
    assert_eq!(list(&together), list(&singly));
}

#[test]
fn every_board_conforms() {
    for (width, height) in [(4, 4), (7, 6), (3, 9), (1, 63), (32, 1)] {
        let game = ConnectFour::new(width, height).unwrap();
        assert!(check_game(&game, &game.start()).unwrap().solved > 20, "{width}x{height}");
    }
    let (large, kalah) = (ConnectFour::large(4, 17).unwrap(), Kalah::new(3, 3).unwrap());
    assert!(check_game(&large, &large.start()).unwrap().solved > 20);
    assert!(check_game(&kalah, &kalah.start()).unwrap().solved > 1_000);
    for size in [[3, 3, 3], [4, 4, 4], [2, 5, 2], [1, 9, 3]] {
        let game = TicTacToe::new(size[0], size[1], size[2]).unwrap();
        assert!(check_game(&game, &game.start()).unwrap().solved > 500, "{size:?}");
    }
    for size in ["4x4", "2x9", "9x2", "10x12"] {
        assert!(check_impartial(&Cram, &Cram.read(size).unwrap()).unwrap().solved > 300, "{size}");
    }
    assert_eq!(check_impartial(&Chomp, &Chomp.read("4x5").unwrap()).unwrap().solved, 125);
    assert_eq!(check_impartial(&Wythoff, &(9, 12)).unwrap().solved, 130);
    let mut graph = Graph::new();
    ["ab", "bc", "ac"].iter().for_each(|edge| graph.add_edge(&edge[..1], &edge[1..]).unwrap());
    assert_eq!(check_impartial(&graph, &graph.read("a").unwrap()).unwrap().solved, 3);
}

#[test]
fn pruning_is_exact_on_any_threads_and_in_any_memory() {
    let game = ConnectFour::new(5, 5).unwrap();
    let start = game.read("12").unwrap();
    let mut plain = Negamax::new(Bare(&game)).threads(1);
    let (moves, line) = (plain.move_values(&start).unwrap(), plain.line(&start).unwrap());
    for (threads, memory) in [(1, 1 << 30), (2, 1 << 30), (7, 1 << 30), (1, 1 << 17), (3, 1 << 17)]
    {
        let mut solver = Negamax::new(&game).threads(threads).memory(memory);
        assert_eq!(solver.line(&start).unwrap(), line);
        assert_eq!(solver.move_values(&start).unwrap(), moves);
        let mut solver = SpragueGrundy::new(&Cram).threads(threads).memory(memory * 8);
        assert_eq!(solver.nimber(&Cram.read("4x7").unwrap()), Ok(3.into()));
    }
}

#[test]
fn a_large_nimber_leaves_the_other_parts_to_pruning() {
    let board = Either::First(Cram.read("5x6").unwrap());
    // The board is worth 2, so the only winning move leaves 2 of the heap.
    for (heap, place) in [(40, 1), (300, 0)] {
        let mut sum = vec![board];
        sum.insert(place, Either::Second(heap));
        let mut solver = SpragueGrundy::new(Union::new(Cram, Nim)).threads(1);
        let winning = solver.winning_moves(&sum).unwrap();
        assert_eq!(format!("{winning:?}"), format!("[({place}, Second({}))]", heap - 2));
        assert!(solver.work().nodes < 1_000_000, "{:?}", solver.work());
    }
}

/// Cram in which the first move on a 5x6 board also puts some Nim heaps on the table.
struct Spawning(Sum<Union<Cram, Nim>>);

impl Game for Spawning {
    type Position = Vec<Either<Region, u32>>;
    type Move = (usize, Either<Domino, u32>);

    fn moves(&self, parts: &Self::Position) -> impl IntoIterator<Item = Self::Move> {
        self.0.moves(parts)
    }
    fn play(&self, parts: &Self::Position, mv: &Self::Move) -> Self::Position {
        let mut next = self.0.play(parts, mv);
        if self.moves(parts).into_iter().count() == 49 && matches!(parts[..], [Either::First(_)]) {
            next.extend([Either::Second(40), Either::Second(41), Either::Second(1)]);
        }
        next
    }
    fn canonical(&self, parts: Self::Position) -> Self::Position {
        self.0.canonical(parts)
    }
}

impl Impartial for Spawning {
    fn split(&self, parts: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        self.0.split(parts)
    }
}

#[test]
fn a_large_nimber_inside_a_pruned_search_is_valued_in_full() {
    // 5x6 has 49 moves and the nimber 2, and the heaps that its first move adds are worth 0 together.
    let mut solver = SpragueGrundy::new(Spawning(Sum::new(Union::new(Cram, Nim)))).threads(1);
    assert_eq!(solver.nimber(&vec![Either::First(Cram.read("5x6").unwrap())]), Ok(2.into()));
    assert!(solver.work().nodes < 100_000, "{:?}", solver.work());
}

/// These change only when the search does.
#[test]
fn work_on_one_thread_is_pinned() {
    let game = ConnectFour::new(7, 6).unwrap();
    let (mut negamax, mut nimbers) =
        (Negamax::new(&game).threads(1), SpragueGrundy::new(&Cram).threads(1));
    negamax.value(&game.read("13712447").unwrap()).unwrap();
    nimbers.nimber(&Cram.read("5x5").unwrap()).unwrap();
    assert_eq!((negamax.work().nodes, nimbers.work().nodes), (720_124, 1_504));
}

#[test]
fn positions_are_drawn_and_faults_are_placed() {
    fn drawn(board: &impl Board, text: &str) -> String {
        board.read(text).map_or_else(|error| error.to_string(), |position| board.draw(&position))
    }
    let (four, three) = (ConnectFour::new(4, 2).unwrap(), TicTacToe::new(3, 3, 3).unwrap());
    assert_eq!(drawn(&four, "223"), " . O . .\n . X X .\n 1 2 3 4");
    assert_eq!(drawn(&three, "B2, a1"), drawn(&three, "o..|.X.|..."));
    assert_eq!(drawn(&Chomp, "...|.##"), "  a b c\n1 P . .\n2 . # #");
    assert_eq!(drawn(&Cram, "..#|..."), "  a b c\n1 . . #\n2 . . .");
    let faults = [
        (drawn(&four, "111"), "move 3, `1`, is illegal: column 1 is full"),
        (drawn(&four, "15"), "move 2, `5`, is illegal: the columns are 1 to 4"),
        (drawn(&four, "11223344"), "move 8, `4`, is illegal: the game is already over"),
        (drawn(&three, "xx.|...|..."), "X has 2 marks and O has 0"),
        (drawn(&three, "xxx|ooo|..."), "play went on after the line from a1"),
        (drawn(&Chomp, ".#|.."), "row 2, column 2"),
        (drawn(&Cram, "..|.q"), "row 2, column 2 is 'q'"),
        (drawn(&Cram, "..|..."), "row 2 has 3 squares"),
        (drawn(&Cram, "11x11"), "more than 120 squares"),
        (drawn(&Wythoff, "3,-1"), "second heap"),
        (drawn(&Kalah::new(3, 3).unwrap(), "11"), "move 2"),
    ];
    faults.into_iter().for_each(|(message, cause)| assert!(message.contains(cause), "{message}"));
}
