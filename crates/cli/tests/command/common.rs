//! Running the built command.

use std::{
    io::Write,
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::Value;

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code().unwrap(), out: text(stdout), err: text(stderr) }
    }
}

/// The command with these arguments, which are split at spaces outside single quotes.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    for (index, piece) in arguments.split('\'').enumerate() {
        if index % 2 == 1 {
            command.arg(piece)
        } else {
            command.args(piece.split_whitespace())
        };
    }
    command
}

pub fn run_with(arguments: &str, input: &[u8]) -> Ran {
    let mut command = command(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may well end before it has read everything.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    output.into()
}

/// Runs a line of `sh` in `folder`, with the built command first on the path.
pub fn shell(line: &str, folder: &Path) -> Ran {
    let built = Path::new(env!("CARGO_BIN_EXE_grundy")).parent().unwrap();
    let path = format!("{}:{}", built.display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    Ran::from(command.args(["-c", line]).env("PATH", path).current_dir(folder).output().unwrap())
}

pub fn run(arguments: &str) -> Ran {
    run_with(arguments, b"")
}

/// The output of a command that must succeed.
pub fn out(arguments: &str) -> String {
    let ran = run(arguments);
    assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
    ran.out
}

pub fn json(arguments: &str) -> Value {
    serde_json::from_str(&out(&format!("{arguments} --format json"))).unwrap()
}

/// Each line of JSON that a command prints for this input, and its notes.
#[track_caller]
pub fn json_lines(arguments: &str, input: &str) -> (Vec<Value>, String) {
    let ran = run_with(&format!("{arguments} --format json"), input.as_bytes());
    assert_eq!(ran.code, 0, "{arguments} on {input:?}: {}", ran.err);
    (ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), ran.err)
}

#[track_caller]
pub fn fails(arguments: &str, code: i32, cause: &str) {
    let ran = run(arguments);
    assert!(
        ran.code == code && ran.err.contains(cause),
        "{arguments}: exit {}: {}",
        ran.code,
        ran.err
    );
}
