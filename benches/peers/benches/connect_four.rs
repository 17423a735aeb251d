//! Connect Four against a hand-written solver and a generic one, and on one thread against two.
//!
//! `PONS` may name a folder with Pascal Pons's test sets. Without it, seeded positions stand in.
//! `RELEASE` may name an earlier build of the command, to race against.

use std::{env, process::Command, time::Instant};

use grundy::{
    Game, Negamax, Retrograde, Score,
    boards::{Board, ConnectFour, ConnectFourBoard},
};
use grundy_peers::{Timed, compare, data, grundy, time, time_both, wanted};
use minimax::{
    IterativeOptions, IterativeSearch, ParallelOptions, ParallelSearch, Strategy, Winner,
};

static GAME: std::sync::LazyLock<ConnectFour> =
    std::sync::LazyLock::new(|| ConnectFour::new(7, 6).unwrap());

/// The first `count` positions of a set, or as many seeded ones with this many stones and no
/// forced win in sight.
fn positions(set: &str, count: usize, stones: usize) -> Vec<String> {
    if let Some(lines) = data("PONS", set) {
        return lines
            .iter()
            .take(count)
            .map(|line| line.split(' ').next().unwrap().into())
            .collect();
    }
    let mut random = fastrand::Rng::with_seed(1);
    let quiet =
        |moves: &String| GAME.read(moves).is_ok_and(|board| GAME.bounds(&board).count() > 1);
    std::iter::repeat_with(|| (0..stones).map(|_| random.char('1'..='7')).collect())
        .filter(quiet)
        .take(count)
        .collect()
}

fn solve(positions: &[String], threads: usize) -> Vec<Score> {
    let boards: Vec<_> = positions.iter().map(|moves| GAME.read(moves).unwrap()).collect();
    Negamax::new(&*GAME).threads(threads).values(&boards).unwrap()
}

/// The bare rules, with the moves from the middle outwards, a win worth 1, and no hints.
struct Bare<'a>(&'a ConnectFour);

impl Game for Bare<'_> {
    type Position = ConnectFourBoard;
    type Move = u8;

    fn moves(&self, board: &ConnectFourBoard) -> impl IntoIterator<Item = u8> {
        let legal = self.0.moves(board).into_iter().fold(0_u8, |legal, column| legal | 1 << column);
        [3, 2, 4, 1, 5, 0, 6].into_iter().filter(move |column| legal >> column & 1 == 1)
    }
    fn play(&self, board: &ConnectFourBoard, column: &u8) -> ConnectFourBoard {
        self.0.play(board, column)
    }
    fn payoff(&self, board: &ConnectFourBoard) -> Score {
        self.0.payoff(board).signum()
    }
}

/// [`Bare`] for `minimax`.
#[derive(Clone)]
struct Peer;

impl minimax::Game for Peer {
    type S = ConnectFourBoard;
    type M = u8;

    fn generate_moves(board: &ConnectFourBoard, moves: &mut Vec<u8>) -> Option<Winner> {
        moves.extend(Bare(&GAME).moves(board));
        if moves.is_empty() { Self::get_winner(board) } else { None }
    }
    fn apply(board: &mut ConnectFourBoard, column: u8) -> Option<ConnectFourBoard> {
        Some(GAME.play(board, &column))
    }
    fn get_winner(board: &ConnectFourBoard) -> Option<Winner> {
        let over = GAME.moves(board).into_iter().next().is_none();
        over.then(|| if GAME.payoff(board) < 0 { Winner::PlayerJustMoved } else { Winner::Draw })
    }
    fn zobrist_hash(board: &ConnectFourBoard) -> u64 {
        std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), board)
    }
}

impl minimax::Evaluator for Peer {
    type G = Self;

    fn evaluate(&self, _: &ConnectFourBoard) -> minimax::Evaluation {
        0
    }
}

fn against_minimax(job: &str) {
    let boards: Vec<_> =
        positions("Test_L2_R2", 50, 18).iter().map(|moves| GAME.read(moves).unwrap()).collect();
    let ours = time(|| Negamax::new(Bare(&GAME)).values(&boards).unwrap());
    let options = IterativeOptions::new().with_table_byte_size(64 << 20);
    macro_rules! theirs {
        ($search:expr) => {
            time(|| {
                let mut search = $search;
                search.set_max_depth(42);
                let value = |board| {
                    search
                        .choose_move(board)
                        .map_or(0, |_| Score::from(search.root_value().signum()))
                };
                boards.iter().map(value).collect::<Vec<_>>()
            })
        };
    }
    compare(job, &ours, "minimax", &theirs!(IterativeSearch::new(Peer, options)));
    compare(
        job,
        &ours,
        "minimax, parallel",
        &theirs!(ParallelSearch::new(Peer, options, ParallelOptions::new())),
    );
}

fn retrograde(job: &str) {
    let game = ConnectFour::new(5, 4).unwrap();
    let analyse = |threads| {
        let analysis =
            Retrograde::new(Bare(&game)).threads(threads).analyse([game.start()]).unwrap();
        (analysis.len(), analysis.get(&game.start()))
    };
    let peak = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
        })
    };
    let positions = Retrograde::new(Bare(&game)).analyse([game.start()]).unwrap().len();
    assert_eq!(positions, 3_945_711);
    println!(
        "  {:.0} bytes a position at the peak",
        peak().unwrap_or(f64::NAN) * 1024.0 / positions as f64
    );
    let (two, one) = time_both(|| analyse(2), || analyse(1));
    compare(job, &two, "one thread", &one);
}

fn against_release(job: &str) {
    let Some(earlier) = env::var_os("RELEASE") else { return };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, positions("Test_L1_R2", 100, 11).join("\n")).unwrap();
    let mut ours = grundy("solve connect4 --format json --file");
    ours.arg(file.path());
    let mut theirs = Command::new(earlier);
    theirs.args(ours.get_args());
    let values = |command: &mut Command| {
        let printed = command.output().unwrap().stdout;
        let rows = serde_json::Deserializer::from_slice(&printed).into_iter::<serde_json::Value>();
        Vec::from_iter(rows.map(|row| row.unwrap()["value"].as_i64().unwrap()))
    };
    let (ours, theirs) = time_both(|| values(&mut ours), || values(&mut theirs));
    assert_eq!(ours.answer.len(), 100);
    compare(job, &ours, "the release", &theirs);
}

fn main() {
    // First, while the peak memory of this process is its own.
    if wanted("retrograde 5x4") {
        retrograde("retrograde 5x4");
    }
    for (set, count, stones) in [("Test_L2_R2", 1000, 18), ("Test_L1_R2", 50, 11)] {
        let job = format!("batch of {count} from {set}");
        if wanted(&job) {
            let positions = positions(set, count, stones);
            let theirs: Timed<Vec<Score>> = time(|| {
                let mut solver = connect_four_solver::Solver::new();
                let board = connect_four_solver::ConnectFour::from_move_list;
                positions.iter().map(|moves| solver.score(&board(moves)).into()).collect()
            });
            compare(&job, &time(|| solve(&positions, 0)), "connect-four-solver", &theirs);
            compare(
                &format!("{job}, one thread"),
                &time(|| solve(&positions, 1)),
                "connect-four-solver",
                &theirs,
            );
        }
    }
    if wanted("the command, 100 from Test_L1_R2") {
        against_release("the command, 100 from Test_L1_R2");
    }
    if wanted("one hard position") {
        let position = positions("Test_L1_R3", 1, 5);
        let (two, one) = time_both(|| solve(&position, 2), || solve(&position, 1));
        compare("one hard position", &two, "one thread", &one);
    }
    if wanted("bare rules, 50 from Test_L2_R2") {
        against_minimax("bare rules, 50 from Test_L2_R2");
    }
    for (set, count) in [
        ("L3_R1", 1000),
        ("L2_R1", 1000),
        ("L2_R2", 1000),
        ("L1_R1", 1000),
        ("L1_R2", 1000),
        ("L1_R3", 20),
    ] {
        if let Some(lines) =
            data("PONS", &format!("Test_{set}")).filter(|_| wanted(&format!("check {set}")))
        {
            let case = |line: &String| {
                line.split_once(' ')
                    .map(|(moves, score)| (moves.to_owned(), score.parse::<Score>().unwrap()))
            };
            let (positions, scores): (Vec<_>, Vec<_>) =
                lines.iter().take(count).filter_map(case).unzip();
            let start = Instant::now();
            assert_eq!(solve(&positions, 0), scores);
            println!(
                "check {set}: all {} agree, in {:.1} s",
                scores.len(),
                start.elapsed().as_secs_f64()
            );
        }
    }
    if wanted("empty board") {
        let (start, mut solver) = (Instant::now(), Negamax::new(&*GAME));
        assert_eq!(solver.value(&GAME.start()), Ok(1));
        println!(
            "empty board: {:.1} s, {} nodes",
            start.elapsed().as_secs_f64(),
            solver.work().nodes
        );
    }
}
