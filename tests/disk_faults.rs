//! A disk that fails at any write or sync takes away no record that was whole.

use std::{
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread::{self, ThreadId},
};

use grundy::{
    Error, Negamax, Result,
    boards::ConnectFour,
    heap::{Subtraction, Survey, Table, TableKind},
};
use grundy_core::checkpoint::{Operation, watching_the_disk};

/// The start of a file, up to the end of its last whole record.
fn whole_records(path: &Path) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    let mut end = 0;
    let mut next = 16;
    while let Some(&len) = bytes.get(next..).and_then(<[u8]>::first_chunk) {
        next += 12 + u32::from_le_bytes(len) as usize;
        if next <= bytes.len() {
            end = next;
        }
    }
    bytes.truncate(end);
    bytes
}

/// What a disk has seen.
struct Log {
    path: PathBuf,
    operations: Vec<(Operation, ThreadId)>,
    whole: Vec<u8>,
    lost_a_record: bool,
}

impl Log {
    fn look(&mut self) {
        let whole = whole_records(&self.path);
        self.lost_a_record |= !whole.starts_with(&self.whole);
        self.whole = whole;
    }
}

/// Does `work` on a disk whose operations with these numbers fail, and returns all of them.
fn with_faults(
    path: &Path,
    faults: Range<usize>,
    work: impl FnOnce(),
) -> Vec<(Operation, ThreadId)> {
    let log = Log { path: path.into(), operations: vec![], whole: vec![], lost_a_record: false };
    let log = Arc::new(Mutex::new(log));
    let shared = Arc::clone(&log);
    let watcher = move |operation| {
        let mut log = shared.lock().unwrap();
        let fails = faults.contains(&log.operations.len());
        log.operations.push((operation, thread::current().id()));
        log.look();
        if fails { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    };
    watching_the_disk(watcher, work);
    let mut log = log.lock().unwrap();
    log.look();
    assert!(!log.lost_a_record);
    log.operations.clone()
}

/// Fails each operation of `work` in turn: alone, with the next two, and with all that follow.
/// `work` returns its errors, and `check` must then be able to resume.
fn check_each_fault(work: impl Fn(&Path, usize) -> Vec<Error>, check: impl Fn(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("checkpoint");
    for threads in [1, 2] {
        let operations = with_faults(path, 0..0, || assert_eq!(work(path, threads), []));
        assert!(operations.iter().any(|it| it.0 == Operation::SyncFolder));
        assert_eq!(operations.iter().all(|it| it.1 == thread::current().id()), threads == 1);
        assert!(operations.len() >= 8);
        for (first, count) in (0..operations.len()).flat_map(|at| [1, 3, 999].map(|n| (at, n))) {
            fs::remove_file(path).unwrap();
            let mut errors = Vec::new();
            let seen = with_faults(path, first..first + count, || errors = work(path, threads));
            assert_eq!(errors.is_empty(), seen.len() <= first, "a fault must be reported");
            assert!(errors.iter().all(|it| matches!(it, Error::System { .. })), "{errors:?}");
            with_faults(path, 0..0, || check(path));
        }
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_table_keeps_its_records_and_goes_on() {
    const LAST: u64 = 200_000;
    // This is Nim as far as the table goes, but has no proof there, so every value is saved.
    let nim = || Table::new("1..999999".parse::<Subtraction>().unwrap(), TableKind::Nimbers);
    let work = |path: &Path, threads| {
        let mut table = nim().threads(threads);
        if let Err(error) = table.checkpoint(path) {
            return vec![error];
        }
        let results = [100, 150_000, LAST, LAST].map(|last| table.extend_to(last));
        drop(table);
        if results[3].is_ok() {
            assert_eq!(nim().checkpoint(path).unwrap().heaps, LAST + 1);
        }
        results.into_iter().filter_map(Result::err).collect()
    };
    check_each_fault(work, |path| {
        let mut table = nim();
        table.checkpoint(path).unwrap();
        table.extend_to(LAST).unwrap();
        assert!(table.iter().eq(0..=LAST as u32));
    });
}

#[test]
fn a_survey_keeps_its_records() {
    let survey = || Survey::subtraction(6).unwrap();
    let rows = |survey: Survey| -> Result<Vec<_>> {
        survey.rows().map(|row| row.map(|it| (it.index, it.period, it.checked_to))).collect()
    };
    check_each_fault(
        |path, threads| Vec::from_iter(rows(survey().threads(threads).checkpoint(path)).err()),
        |path| assert_eq!(rows(survey().checkpoint(path)), rows(survey())),
    );
}

#[test]
fn a_search_keeps_its_records_and_saves_later_what_it_could_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("checkpoint");
    let game = ConnectFour::new(5, 4).unwrap();
    let open = || {
        let mut solver = Negamax::new(&game).threads(1);
        solver.checkpoint(path, &game.start()).map(|_| solver)
    };
    let operations =
        with_faults(path, 0..0, || assert_eq!(open().unwrap().value(&game.start()), Ok(0)));
    let mut failed_searches = 0;
    for (first, count) in (0..operations.len()).flat_map(|at| [1, 3, 999].map(|n| (at, n))) {
        fs::remove_file(path).unwrap();
        let mut results = Vec::new();
        with_faults(path, first..first + count, || match open() {
            Ok(mut solver) => results.extend((0..4).map(|_| solver.value(&game.start()))),
            Err(error) => assert!(matches!(error, Error::System { .. }), "{error}"),
        });
        assert!(results.iter().all(|it| matches!(it, Ok(0) | Err(Error::System { .. }))));
        failed_searches += usize::from(results.iter().any(Result::is_err));
        let mut solver = open().unwrap();
        assert_eq!(solver.value(&game.start()), Ok(0));
        if results.contains(&Ok(0)) {
            assert_eq!(solver.work().nodes, 0, "an answer is given only once it is saved");
        }
    }
    assert!(failed_searches >= 6);
}

#[test]
fn what_a_failed_sync_may_have_dropped_is_written_again() {
    use Operation::{Sync, SyncFolder, Write};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let seen = with_faults(&path, 5..6, || {
        let mut table =
            Table::new("nim".parse::<Subtraction>().unwrap(), TableKind::Nimbers).threads(1);
        table.checkpoint(&path).unwrap();
        assert!(table.extend_to(9).is_err() && table.extend_to(9).is_ok());
    });
    let seen = Vec::from_iter(seen.into_iter().map(|it| it.0));
    assert_eq!(seen, [Write, SyncFolder, Sync, Write, Write, Sync, Write, Write, Sync]);
}
