//! Times Grundy and a peer side by side, and checks that their answers are the same.
//!
//! Arguments after `--` choose the jobs whose names contain them.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
    time::Instant,
};

/// An answer, and the best of the times that it took.
pub struct Timed<T> {
    pub answer: T,
    pub seconds: f64,
}

fn once<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let start = Instant::now();
    let answer = std::hint::black_box(work());
    Timed { answer, seconds: start.elapsed().as_secs_f64() }
}

/// Runs `work` up to five times, stopping once three seconds have gone.
pub fn time<T>(mut work: impl FnMut() -> T) -> Timed<T> {
    let (began, mut best) = (Instant::now(), once(&mut work));
    for _ in (1..5).take_while(|_| began.elapsed().as_secs() < 3) {
        best.seconds = best.seconds.min(once(&mut work).seconds);
    }
    best
}

/// Times two pieces of work by turns, so that a slow spell of the machine falls on both.
pub fn time_both<A, B>(mut a: impl FnMut() -> A, mut b: impl FnMut() -> B) -> (Timed<A>, Timed<B>) {
    let (began, mut best) = (Instant::now(), (once(&mut a), once(&mut b)));
    for _ in (1..5).take_while(|_| began.elapsed().as_secs() < 15) {
        best.0.seconds = best.0.seconds.min(once(&mut a).seconds);
        best.1.seconds = best.1.seconds.min(once(&mut b).seconds);
    }
    best
}

impl<T> Timed<T> {
    /// Brings the answer into a form that can be compared, outside the time.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Timed<U> {
        Timed { answer: convert(self.answer), seconds: self.seconds }
    }
}

/// Whether the command line asks for this job.
pub fn wanted(job: &str) -> bool {
    let filters: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    filters.is_empty() || filters.iter().any(|filter| job.contains(filter))
}

/// The lines of a file in the folder that an environment variable names, if it is set.
pub fn data(variable: &str, file: &str) -> Option<Vec<String>> {
    let path = Path::new(&env::var_os(variable)?).join(file);
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    Some(text.lines().map(String::from).collect())
}

/// The seed of every random choice: `SEED`, or 1.
pub fn seed() -> u64 {
    env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"))
}

/// Prints one row, and returns how many times faster Grundy was. Panics if the answers differ.
pub fn compare<T: PartialEq>(job: &str, ours: &Timed<T>, peer: &str, theirs: &Timed<T>) -> f64 {
    assert!(ours.answer == theirs.answer, "{job}: the answer differs from that of {peer}");
    let ratio = theirs.seconds / ours.seconds;
    println!(
        "{job:<46} {:>8.3} s  {peer:<22} {:>8.3} s {ratio:>8.2}x",
        ours.seconds, theirs.seconds
    );
    ratio
}

static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut build = Command::new(env!("CARGO"));
    build.args([
        "build",
        "--quiet",
        "--release",
        "--package",
        "grundy-cli",
        "--target-dir",
        "target",
    ]);
    assert!(build.current_dir(&root).status().expect("cargo runs").success());
    root.join("target/release/grundy")
});

/// The `grundy` command, from a default release build, with these arguments.
pub fn grundy(arguments: &str) -> Command {
    let mut command = Command::new(&*BINARY);
    command.args(arguments.split(' '));
    command
}

/// Times a command whose output is thrown away.
pub fn time_command(command: &mut Command) -> Timed<()> {
    time(|| assert!(command.stdout(Stdio::null()).status().expect("it starts").success()))
}

/// Runs a command under GNU `time`, and returns its output, seconds and peak megabytes.
pub fn measure(command: &Command, stdout: Stdio) -> (Vec<u8>, f64, f64) {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%e %M"]).arg(command.get_program()).args(command.get_args()).stdout(stdout);
    let output = timed.output().expect("GNU time is installed");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    let figures = errors.lines().last().and_then(|line| line.split_once(' ')).expect("two figures");
    let number = |text: &str| text.parse::<f64>().expect("a number");
    (output.stdout, number(figures.0), number(figures.1) * 1024.0 / 1e6)
}
