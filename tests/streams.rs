//! Streams that are longer than their memory, and their checkpoints.

use std::{
    fs, io,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use grundy::{
    Error, Result,
    heap::{Rule, Stream, Summary, Table, TableKind, TableKind::*},
};
use grundy_core::checkpoint::watching_the_disk;

/// A set with no period in the heaps that are used here.
const SET: &str = "27,135,268,488,758,971,1115,1190,1214,1237,1241,1282,1862,1876";

fn stream(rule: &str, kind: TableKind) -> Stream<Rule> {
    Stream::new(rule.parse::<Rule>().unwrap(), kind).memory(1 << 20)
}

fn table(rule: &str, kind: TableKind, last: u64) -> Table<Rule> {
    let mut table = Table::new(rule.parse::<Rule>().unwrap(), kind);
    table.extend_to(last).unwrap();
    table
}

/// The heaps that the file had, and the summary up to `last`.
fn resume(rule: &str, kind: TableKind, path: &Path, last: u64) -> Result<(u64, Summary)> {
    let mut stream = stream(rule, kind);
    Ok((stream.checkpoint(path)?.heaps, stream.summary(0..=last)?))
}

fn version(path: &Path) -> u8 {
    fs::read(path).unwrap()[8]
}

#[test]
fn a_stream_gives_a_table_that_does_not_fit_its_memory() {
    for (rule, kind) in [("0.106", Nimbers), ("0.454", Outcomes), (SET, MisereValues)] {
        let expected = table(rule, kind, 3_000_000);
        let mut stream = stream(rule, kind);
        let values = stream.blocks(0..=3_000_000).flat_map(|block| block.unwrap().values);
        assert!(values.eq(expected.iter().map(u64::from)), "{rule}");
        assert_eq!(stream.summary(0..=3_000_000), Ok(expected.summary()));
    }
    let refused = stream("squares", Nimbers).summary(0..=3_000_000);
    assert!(matches!(refused, Err(Error::Memory { .. })));
    let refused = stream("0.106", Nimbers).summary(0..=1 << 50).unwrap_err().to_string();
    assert!(refused.contains("up to heap 2^48 it is streamed"), "{refused}");
}

#[test]
fn a_stream_and_a_table_share_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    for (rule, kind) in [("0.106", Nimbers), ("0.3154", Nimbers), (SET, Nimbers)] {
        let path = &folder.path().join(rule);
        let summary = |last| table(rule, kind, last).summary();
        assert_eq!(resume(rule, kind, path, 50_000), Ok((0, summary(50_000))));
        assert_eq!(version(path), 1);
        let mut roomy = stream(rule, kind).memory(16 << 20);
        roomy.checkpoint(path).unwrap();
        assert_eq!(roomy.summary(0..=4_000_000), Ok(summary(4_000_000)));
        drop(roomy);
        let saved = fs::read(path).unwrap();
        assert!(saved[8] == 2 && saved.len() < 1_000_000, "{rule} {}", saved.len());

        let mut whole = table(rule, kind, 99);
        assert_eq!(whole.checkpoint(path).unwrap().heaps, 4_000_001);
        whole.extend_to(4_000_000).unwrap();
        assert!(whole.summary() == summary(4_000_000) && fs::read(path).unwrap() == saved);
        whole.extend_to(4_000_100).unwrap();
        drop(whole);
        assert_eq!(version(path), 1);
        let mut roomy = stream(rule, kind).memory(16 << 20);
        assert_eq!(roomy.checkpoint(path).unwrap().heaps, 4_000_101);
        assert_eq!(roomy.summary(0..=4_500_000), Ok(summary(4_500_000)));
        assert!(roomy.checkpoint(path).is_err());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

/// Each with its rule, its kind, and the heaps that it has.
const FIXTURES: [(&str, &str, TableKind, u64); 4] = [
    ("flipped", "0.106", Nimbers, 2_000_001),
    ("proven", "0.56", Nimbers, 732_672),
    ("set", SET, Nimbers, 2_000_001),
    ("outcomes", SET, MisereOutcomes, 9_000_001),
];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("tests/data/version-2/{name}.ckpt")).unwrap()
}

#[test]
fn files_of_version_2_still_open() {
    let folder = tempfile::tempdir().unwrap();
    for (name, rule, kind, heaps) in FIXTURES {
        let path = &folder.path().join(name);
        fs::write(path, fixture(name)).unwrap();
        assert_eq!(version(path), 2);
        let mut expected = table(rule, kind, heaps - 1);
        let mut stream = stream(rule, kind);
        assert_eq!(stream.checkpoint(path).unwrap().heaps, heaps);
        let values = stream.blocks(0..=heaps - 1).flat_map(|block| block.unwrap().values);
        assert!(values.eq(expected.iter().map(u64::from)), "{name}");
        assert_eq!(stream.summary(0..=heaps - 1), Ok(expected.summary()));
        assert_eq!(fs::read(path).unwrap(), fixture(name));
        let later = heaps + 300_000;
        assert_eq!(stream.find_period(later), expected.find_period(later));
        expected.extend_to(later).unwrap();
        assert_eq!(stream.summary(0..=later), Ok(expected.summary()));
    }
}

/// The prints in a file find a period that began before it was saved.
#[test]
fn a_period_is_found_across_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("saved");
    fs::write(path, fixture("unproven")).unwrap();
    let mut stream = stream("0.16", Nimbers);
    assert_eq!(stream.checkpoint(path).unwrap().heaps, 250_001);
    let found = stream.find_period(420_000).unwrap().unwrap();
    assert_eq!((found.preperiod, found.period), (105_351, 149_459));
}

#[test]
fn a_file_that_is_cut_short_resumes_and_one_that_is_changed_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("saved");
    let mut random = fastrand::Rng::with_seed(1);
    let bytes = fixture("flipped");
    let expected = table("0.106", Nimbers, 700_000).summary();
    let cuts = [5, 12, 40, 100, 3_000, 6_000].into_iter();
    for len in cuts.chain((0..8).map(|_| random.usize(..bytes.len()))) {
        fs::write(path, &bytes[..len]).unwrap();
        assert_eq!(resume("0.106", Nimbers, path, 700_000).unwrap().1, expected, "{len}");
    }
    for _ in 0..100 {
        let mut changed = bytes.clone();
        changed[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
        fs::write(path, &changed).unwrap();
        assert!(matches!(resume("0.106", Nimbers, path, 9), Err(Error::Input { .. })));
        assert_eq!(fs::read(path).unwrap(), changed);
    }
}

/// Random changes with their checksums mended, so that they reach the decoder.
#[test]
fn the_reader_survives_fuzzing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("fuzzed");
    let mut random = fastrand::Rng::with_seed(2);
    let mut refusals = 0;
    for round in 0..400 {
        let (name, rule, kind, heaps) = FIXTURES[round % FIXTURES.len()];
        let mut bytes = fixture(name);
        let len_at = |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[at..].as_chunks().0[0]);
        let mut at = 16;
        for _ in 0..random.usize(1..4) {
            at += 12 + len_at(&bytes, at) as usize;
        }
        let payload = at + 12..at + 12 + len_at(&bytes, at) as usize;
        bytes[payload.start + random.usize(..payload.len().min(90))] = random.u8(..);
        let checksum = crc32fast::hash(&bytes[payload]);
        bytes[at + 4..at + 8].copy_from_slice(&checksum.to_le_bytes());
        let checksum = crc32fast::hash(&bytes[at..at + 8]);
        bytes[at + 8..at + 12].copy_from_slice(&checksum.to_le_bytes());
        fs::write(path, bytes).unwrap();
        if let Err(error) = resume(rule, kind, path, heaps + 100) {
            assert!(matches!(error, Error::Input { .. } | Error::Memory { .. }), "{error}");
            refusals += 1;
        }
    }
    assert!((100..400).contains(&refusals), "{refusals}");
}

/// A failure leaves the disk as `kill -9` at that moment would, but for the unfinished file.
#[test]
fn a_save_that_fails_at_any_point_leaves_the_old_file_or_the_new() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("saved");
    let expected = table(SET, Nimbers, 2_100_000).summary();
    let mut heaps = Vec::new();
    for fails_from in 0.. {
        fs::write(path, fixture("set")).unwrap();
        fs::write(folder.path().join(".saved.saving"), vec![7; 300_000]).unwrap();
        let count = Arc::new(AtomicUsize::new(0));
        let watcher = move |_| match count.fetch_add(1, Relaxed) < fails_from {
            true => Ok(()),
            false => Err(io::ErrorKind::StorageFull.into()),
        };
        let result = watching_the_disk(watcher, || resume(SET, Nimbers, path, 2_100_000));
        let (saved, summary) = resume(SET, Nimbers, path, 2_100_000).unwrap();
        assert_eq!(summary, expected);
        heaps.push(saved);
        match result {
            Ok(_) => break,
            Err(error) => assert!(matches!(error, Error::System { .. }), "{error}"),
        }
    }
    assert!(heaps.len() > 10);
    heaps.dedup();
    assert_eq!(heaps, [2_000_001, 2_100_001]);
}
