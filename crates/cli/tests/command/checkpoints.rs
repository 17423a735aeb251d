//! A run that is killed, interrupted or out of disk resumes to the same table.
#![cfg(target_os = "linux")]

use std::{
    fs,
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use crate::common::{fails, json, run};

const SHORT: &str = "table cubes --to 3e6 --summary";

/// Starts a table that would take hours, and waits until its checkpoint `is_ready`.
fn start(table: &str, path: &Path, is_ready: impl Fn(&[u8]) -> bool) -> Child {
    // A test run in the background inherits ignored signals, and the command would leave them so.
    let mut command = Command::new("env");
    command.args(["--default-signal", env!("CARGO_BIN_EXE_grundy")]);
    command.args(format!("table {table} --summary --checkpoint").split(' ')).arg(path);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !fs::read(path).is_ok_and(|bytes| is_ready(&bytes)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn every_way_of_stopping_leaves_a_file_to_resume() {
    let (folder, expected) = (tempfile::tempdir().unwrap(), json(SHORT));
    let exit_130 = (Some(130), None);
    for (signal, ending) in
        [("KILL", (None, Some(9))), ("INT", (None, Some(2))), ("TERM", exit_130), ("HUP", exit_130)]
    {
        let path = folder.path().join(signal);
        let mut child = start("cubes --to 1e9 --memory 4G", &path, |bytes| bytes.len() > 1_100_000);
        let resume = format!("{SHORT} --checkpoint {}", path.display());
        fails(&resume, 2, "in use by another run");
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), ending, "{signal}");
        assert!(run(&resume).err.contains("resuming with"));
        assert_eq!(json(&resume), expected);
    }
}

#[test]
fn a_stream_that_is_killed_leaves_a_small_file_to_resume() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stream");
    let mut child = start("0.106 --to 1e12 --memory 8M", &path, |bytes| bytes.get(8) == Some(&2));
    let table = "table 0.106 --from 77 --to 9e6 --summary";
    let resume = format!("{table} --memory 8M --checkpoint {}", path.display());
    fails(&resume, 2, "in use by another run");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(fs::metadata(&path).unwrap().len() < 200_000);
    assert!(run(&resume).err.contains("resuming with"));
    assert_eq!(json(&resume), json(table));
}

#[test]
fn a_full_disk_is_exit_1_and_loses_nothing_that_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let resume = format!("{SHORT} --checkpoint {}/table", folder.path().display());
    let limited =
        format!("trap '' XFSZ; ulimit -f 2500; exec '{}' {resume}", env!("CARGO_BIN_EXE_grundy"));
    let output = Command::new("sh").args(["-c", &limited]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert!(run(&resume).err.contains("unfinished save"));
    assert_eq!(json(&resume), json(SHORT));
}

#[test]
fn a_period_search_resumes_and_another_rule_is_exit_2() {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("--checkpoint {}/table", folder.path().display());
    fails(&format!("period 0.127 --limit 50000 {file}"), 3, "no proof by heap 50000");
    assert_eq!(json(&format!("period 0.127 {file}")), json("period 0.127"));
    fails(&format!("period 0.16 {file}"), 2, "not of `table nimbers 0.16`");
    fails(
        &format!("table 0.127 --to 9 {file} --output {}/table", folder.path().display()),
        2,
        "replace the checkpoint",
    );
}
