//! Runs the commands in the `console` blocks of the manual, and compares what they print.
#![cfg(unix)]

use std::{fs, path::Path, process::Command};

#[test]
fn the_manual_shows_what_the_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), 0);
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap();
            let script =
                format!("grundy() {{ '{}' \"$@\"; }}; {line}", env!("CARGO_BIN_EXE_grundy"));
            let output =
                Command::new("sh").args(["-c", &script]).current_dir(&folder).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(
                output.status.success() && printed.lines().map(str::trim_end).eq(shown.lines()),
                "{line}\n{printed}"
            );
            commands += 1;
        }
    }
    assert!(commands >= 10);
}
