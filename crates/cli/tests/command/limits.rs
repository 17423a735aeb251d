//! Limits of memory, threads and time, signals, and output that other programs share.
#![cfg(target_os = "linux")]

use std::{
    fs,
    os::unix::process::{CommandExt, ExitStatusExt},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::common::{command, json, out, run_with, shell};

/// What a command was seen to use at most, and its exit code.
struct Usage {
    megabytes: u64,
    threads: u64,
    code: Option<i32>,
}

fn watch(arguments: &str, folder: &Path) -> Usage {
    let mut command = command(arguments);
    let quiet = command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = quiet.spawn().unwrap();
    let mut usage = Usage { megabytes: 0, threads: 0, code: None };
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let field = |name| {
            let line = status.lines().find_map(|line| line.strip_prefix(name));
            line.map_or(0, |line| line.trim().trim_end_matches(" kB").parse().unwrap())
        };
        usage.megabytes = usage.megabytes.max(field("VmHWM:") / 1024);
        usage.threads = usage.threads.max(field("Threads:"));
        if let Some(status) = child.try_wait().unwrap() {
            return Usage { code: status.code(), ..usage };
        }
        thread::sleep(Duration::from_micros(500));
    }
}

/// A folder with `chain`, `dense` and `sets`: two graphs, and 200 sets of 110 large moves.
fn inputs() -> tempfile::TempDir {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let chain = (0..250_000).map(|node| format!("{node} {}\n", node + 1));
    fs::write(folder.path().join("chain"), String::from_iter(chain)).unwrap();
    let dense = (0..400_000).map(|edge| format!("{} {}\n", edge / 40, random.u32(..10_000)));
    fs::write(folder.path().join("dense"), String::from_iter(dense)).unwrap();
    let mut set = || String::from_iter((0..110).map(|_| format!("{},", random.u32(9_000..20_000))));
    fs::write(folder.path().join("sets"), String::from_iter((0..200).map(|_| set() + "\n")))
        .unwrap();
    folder
}

#[test]
fn every_command_stays_near_its_memory_limit() {
    let folder = inputs();
    // Of the 12 MB that are allowed beside the limit, a release build takes 7 by itself.
    let bare = watch("period squares --limit 1e5", folder.path()).megabytes.max(7);
    let cases = [
        ("table primes --outcomes --to 1e7 --summary --time-limit 1s", 2),
        ("table nim --to 7e6 --summary", 30),
        ("table 1..9999999 --to 7e6 --summary", 30),
        ("table kayles --misere --to 500", 20),
        ("table kayles --genus --to 500", 10),
        ("misere 0.6", 20),
        ("heaps 0.07 500 --misere", 20),
        ("table wythoff --to 2500x2500 --summary --time-limit 1s", 18),
        ("table 'take 1..n/3' --to 4e6 --summary --time-limit 1s", 18),
        ("period 0.6 --time-limit 1s", 1),
        ("heaps 1..3000000,5000000 4e7", 20),
        ("survey subtraction --max-move 18 --summary", 2),
        ("pots --random 3e6 --no-line", 30),
        ("pots --random 2e6 --one-end --take 2 --no-line", 20),
        ("solve connect4 --time-limit 1s", 4),
        ("solve cram 7x7 --time-limit 1s", 4),
        ("solve chomp 11x11 --time-limit 1s", 30),
        ("solve wythoff 900,900 --misere --time-limit 1s", 8),
        ("solve graph chain", 12),
        ("solve graph chain", 40),
        ("solve graph dense", 6),
        ("value domineering(5x6)", 30),
        ("value subtraction(1,3|2,4|1000000)", 20),
    ];
    let check = |&(arguments, limit): &(&str, u64)| {
        let usage = watch(&format!("{arguments} --memory {limit}M --threads 3"), folder.path());
        let input =
            arguments.split(' ').filter_map(|word| folder.path().join(word).metadata().ok());
        let allowed =
            limit + limit / 4 + 5 + bare + input.map(|file| file.len() >> 20).sum::<u64>();
        assert!(matches!(usage.code, Some(0 | 3)), "{arguments}: {:?}", usage.code);
        assert!(usage.megabytes <= allowed, "{arguments}: {} MB of {limit}", usage.megabytes);
    };
    thread::scope(|scope| {
        cases.chunks(8).for_each(|cases| _ = scope.spawn(|| cases.iter().for_each(check)));
    });
}

#[test]
fn a_job_has_only_the_threads_that_it_was_given() {
    let folder = inputs();
    for arguments in [
        "survey file sets --limit 30000 --checkpoint saved",
        "table 0.6 --to 2e5 --summary --checkpoint table --time-limit 1h",
        "table wythoff --to 900x900 --summary --checkpoint grid",
        "solve connect4:5x4",
        "solve graph dense",
        "value domineering(4x6)",
        "pots --random 9000 --circle",
    ] {
        let usage = watch(&format!("{arguments} --threads 1"), folder.path());
        assert_eq!((usage.code, usage.threads), (Some(0), 1), "{arguments}");
    }
    let usage = watch("survey file sets --limit 30000 --threads 3", folder.path());
    assert_eq!((usage.code, usage.threads), (Some(0), 1 + 3));
}

#[test]
fn the_systems_own_limits_are_errors() {
    let here = Path::new(".");
    let ran = shell("ulimit -v 200000; grundy pots --random 40000 --take 3", here);
    assert!(ran.code == 3 && ran.err.contains("pots fit"), "{}: {}", ran.code, ran.err);
    // No stack of this size can be had, so no thread can start.
    let huge_stacks = "RAYON_NUM_THREADS=2 RUST_MIN_STACK=1000000000000000";
    for threads in ["", "--threads 2"] {
        let ran = shell(&format!("{huge_stacks} grundy solve connect4 {threads}"), here);
        assert!(ran.code == 1 && ran.err.contains("cannot start 2 threads"), "{}", ran.err);
    }
}

#[test]
fn cheap_lines_obey_the_time_limit() {
    let lines = "1 + 1\n".repeat(1_000_000);
    for arguments in ["value --file -", "value"] {
        let ran = run_with(&format!("{arguments} --time-limit 20ms"), lines.as_bytes());
        assert!(ran.code == 3 && ran.err.contains("time limit"), "{arguments}: {}", ran.err);
    }
}

/// Starts a script in a process group of its own, and waits until it has written to `saved`.
fn start_script(script: &str, folder: &Path) -> Child {
    let script = script.replace("grundy", env!("CARGO_BIN_EXE_grundy"));
    // A test run in the background inherits ignored signals.
    let mut bash = Command::new("env");
    bash.args(["--default-signal", "bash", "-c", &script]).current_dir(folder).process_group(0);
    let child = bash.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_for_size(folder, 1_000);
    child
}

fn wait_for_size(folder: &Path, bytes: u64) -> u64 {
    let size = || folder.join("saved").metadata().map_or(0, |file| file.len());
    let grown = (0..30_000).any(|_| {
        thread::sleep(Duration::from_millis(2));
        size() >= bytes
    });
    assert!(grown, "the checkpoint has stopped growing");
    size()
}

fn signal_group(child: &Child, signal: &str) {
    let kill = format!("kill -{signal} -- -{}", child.id());
    assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
}

const LONG: &str =
    "grundy table squares --outcomes --to 1e10 --memory 2G --summary --checkpoint saved";

#[test]
fn nohup_protects_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start_script(&format!("exec nohup {LONG}"), folder.path());
    signal_group(&child, "HUP");
    let size = wait_for_size(folder.path(), 0);
    wait_for_size(folder.path(), size + 500_000);
    signal_group(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn ctrl_c_stops_a_shell_loop() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("for last in 1; do {LONG}; touch went-on; done");
    let mut child = start_script(&script, folder.path());
    signal_group(&child, "INT");
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert!(!folder.path().join("went-on").exists());
}

#[test]
fn output_to_an_open_file_adds_to_it() {
    let folder = tempfile::tempdir().unwrap();
    for target in [
        "/dev/stdout >>log",
        "/dev/stderr 2>>log",
        "/dev/fd/3 3>>log",
        "/proc/self/fd/4 4>>log",
        "link 3>>log",
    ] {
        let table = format!("grundy table nim --to 1 --format bfile --output {target}");
        let ran = shell(
            &format!("ln -sf /dev/fd/3 link; echo old >log; {table}; cat log"),
            folder.path(),
        );
        assert_eq!(ran.out, "old\n0 0\n1 1\n", "{target}: {}", ran.err);
    }
    let between = "{ echo a; grundy table nim --to 0 --format bfile -o /dev/stdout; echo b; } >log";
    assert_eq!(shell(&format!("{between}; cat log"), folder.path()).out, "a\n0 0\nb\n");
}

#[test]
fn the_slurm_script_passes_on_its_memory() {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/survey.sh");
    let folder = tempfile::tempdir().unwrap();
    let echo = "printf '#!/bin/sh\\necho \"$@\"\\n' >grundy; chmod +x grundy; PATH=.:$PATH";
    let task = "SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_COUNT=8 SLURM_CPUS_PER_TASK=4";
    for (variables, arguments, expected) in [
        ("SLURM_MEM_PER_NODE=400", "octal", "octal --threads 4 --memory 300M --shard 2/8"),
        ("SLURM_MEM_PER_CPU=400", "octal", "octal --threads 4 --memory 1200M --shard 2/8"),
        ("SLURM_MEM_PER_NODE=400", "--memory=1G --threads 2", "--memory=1G --threads 2 --shard"),
        ("", "octal", "octal --threads 4 --shard 2/8"),
    ] {
        let line = format!("{echo} {task} {variables} bash '{}' {arguments}", script.display());
        let ran = shell(&line, folder.path());
        assert!(ran.out.starts_with(&format!("survey {expected}")), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn large_integers_are_also_text() {
    assert_eq!(json("heaps nim 10^50")["grundy_text"], format!("1{}", "0".repeat(50)));
    let most = i64::MAX.to_string();
    let pots = json(&format!("pots {most} 1"));
    assert_eq!([&pots["first_text"], &pots["line"][0]["coins_text"]], [&most, &most]);
    assert_eq!((pots.get("second_text"), pots["line"][1].get("coins_text")), (None, None));
    assert_eq!(json(&format!("heaps nim {most}"))["grundy_text"], most);
    assert_eq!(json(&format!("value {most}"))["birthday_text"], most);
    assert_eq!(json("table 1,4,5 --to 1e19 --summary")["zeros_text"], "2500000000000000001");
    let shard =
        shell("grundy survey subtraction --max-move 63 --shard 1/2 | head -1", Path::new("."));
    assert!(shard.out.contains(&format!(r#""rules_text":"{most}""#)), "{}", shard.out);
}

#[test]
fn help_lists_no_flag_that_is_always_refused() {
    let merge = out("survey merge --help");
    assert!(merge.contains("--records") && out("survey octal --help").contains("--shard"));
    assert!(["--limit", "--shard", "--checkpoint"].iter().all(|flag| !merge.contains(flag)));
    assert!(!out("play --help").contains("--format"));
}
