//! Checkpoints: cut anywhere they resume, and changed anywhere they are refused.

use std::{fs, path::Path};

use crate::common::heaps::{KINDS, Untuned, values};
use grundy::{
    Error, Result,
    heap::{HeapRule, Heaps, Octal, Subtraction, Table, TableKind, TableKind::*},
};

fn officers() -> Octal {
    "0.6".parse().unwrap()
}

/// Resumes, extends to `last`, and returns the heaps that the file had and the whole table.
fn resume(rule: impl HeapRule, kind: TableKind, path: &Path, last: u64) -> Result<(u64, Vec<u32>)> {
    let mut table = Table::new(rule, kind);
    let resumed = table.checkpoint(path)?;
    table.extend_to(last)?;
    Ok((resumed.heaps, table.iter().collect()))
}

/// A file of three records of values, and its bytes.
fn saved(path: &Path) -> Vec<u8> {
    for last in [20, 50, 90] {
        resume(officers(), Nimbers, path, last).unwrap();
    }
    fs::read(path).unwrap()
}

#[track_caller]
fn refused(rule: impl HeapRule, kind: TableKind, path: &Path, bytes: &[u8]) -> String {
    fs::write(path, bytes).unwrap();
    let Err(Error::Input { reason, .. }) = resume(rule, kind, path, 100) else {
        panic!("accepted")
    };
    assert_eq!(fs::read(path).unwrap(), bytes);
    reason
}

#[test]
fn every_kind_and_width_resumes_and_extends() {
    let folder = tempfile::tempdir().unwrap();
    for (name, kind) in
        ["squares", "nim", "1..999999"].into_iter().flat_map(|name| KINDS.map(|kind| (name, kind)))
    {
        let (rule, path) =
            (name.parse::<Subtraction>().unwrap(), folder.path().join(format!("{name}{kind:?}")));
        for last in [0, 77, 300, 70_001, 5, 70_100] {
            assert_eq!(resume(&rule, kind, &path, last).unwrap().1, values(&rule, kind, last));
        }
        let expected = if name == "nim" && kind != TableKind::MisereValues { 128 } else { 70_101 };
        assert_eq!(resume(&rule, kind, &path, 0).unwrap().0, expected);
    }
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let (bytes, expected) = (saved(&path), values(officers(), Nimbers, 100));
    for len in 0..=bytes.len() {
        fs::write(&path, &bytes[..len]).unwrap();
        assert_eq!(resume(officers(), Nimbers, &path, 100).unwrap().1, expected);
        assert_eq!(resume(officers(), Nimbers, &path, 100).unwrap(), (101, expected.clone()));
    }
}

/// A power cut can leave the length of the file, or more, with zeros from any byte on.
#[test]
fn a_tail_of_zeros_resumes_to_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let bytes = saved(&path);
    let expected = values(officers(), Nimbers, 100);
    // The records end at these bytes, with this many heaps.
    let records = [(bytes.len(), 91), (bytes.len() - 65, 51), (bytes.len() - 65 - 55, 21)];
    for (kept, more) in (0..=bytes.len()).flat_map(|kept| [0, 1, 9_000].map(|more| (kept, more))) {
        let mut cut = bytes[..kept].to_vec();
        cut.resize(bytes.len() + more, 0);
        let lost_bits: u32 = bytes[kept..].iter().map(|byte| byte.count_ones()).sum();
        if lost_bits == 1 && more == 0 {
            assert!(refused(officers(), Nimbers, &path, &cut).contains("is damaged"));
            continue;
        }
        fs::write(&path, &cut).unwrap();
        let whole = records.iter().find(|(end, _)| cut[..*end] == bytes[..*end]);
        let heaps = whole.map_or(0, |record| record.1);
        assert_eq!(
            resume(officers(), Nimbers, &path, 100),
            Ok((heaps, expected.clone())),
            "{kept}"
        );
        assert_eq!(resume(officers(), Nimbers, &path, 100), Ok((101, expected.clone())));
    }
}

#[test]
fn zeros_do_not_excuse_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let bytes = saved(&path);
    for place in 0..bytes.len() - 8 {
        let mut damaged = [&bytes[..], &[0; 600]].concat();
        damaged[place] ^= 0x55;
        refused(officers(), Nimbers, &path, &damaged);
        damaged[place..place + 8].fill(0);
        if damaged[..bytes.len()] != bytes {
            refused(officers(), Nimbers, &path, &damaged);
        }
    }

    // Every heap of this game is worth 0, so its record ends in zeros of its own.
    let idle = || "0.0".parse::<Octal>().unwrap();
    let path = folder.path().join("idle");
    resume(idle(), Nimbers, &path, 20).unwrap();
    let bytes = fs::read(&path).unwrap();
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 4;
        refused(idle(), Nimbers, &path, &damaged);
    }
}

#[test]
fn any_flipped_bit_is_named_and_the_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let bytes = saved(&path);
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let cause = if bit < 64 { "is not a Grundy checkpoint" } else { "is damaged" };
        assert!(refused(officers(), Nimbers, &path, &damaged).contains(cause), "bit {bit}");
    }
}

#[test]
fn other_files_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let mut bytes = saved(&path);
    let kayles = "0.77".parse::<Octal>().unwrap();
    assert!(
        refused(kayles, Nimbers, &path, &bytes)
            .contains("`table nimbers 0.6`, not of `table nimbers 0.77`")
    );
    assert!(
        refused(officers(), MisereValues, &path, &bytes)
            .contains("not of `table misere-values 0.6`")
    );
    assert!(refused(officers(), Nimbers, &path, b"notes\n").contains("not a Grundy checkpoint"));

    // The last record again, which is sound but out of place.
    let repeated = [&bytes[..], &bytes[bytes.len() - (12 + 13 + 40)..]].concat();
    assert!(refused(officers(), Nimbers, &path, &repeated).contains("does not follow"));

    struct Changed;
    impl HeapRule for Changed {
        fn name(&self) -> String {
            "0.6".into()
        }
        fn options(&self, heap: u64) -> impl IntoIterator<Item = Heaps> {
            [[heap - 1].into()]
        }
    }
    assert!(refused(Changed, Nimbers, &path, &bytes).contains("disagrees with the rule at heap 1"));

    bytes[8] = 3;
    let checksum = crc32fast::hash(&bytes[..12]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    assert!(refused(officers(), Nimbers, &path, &bytes).contains("version 3, from a newer Grundy"));
}

#[test]
fn two_tables_cannot_write_one_file_and_a_users_rule_has_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut first) = (folder.path().join("table"), Table::new(Untuned(officers()), Nimbers));
    first.checkpoint(&path).unwrap();
    first.extend_to(500).unwrap();
    assert!(resume(officers(), Nimbers, &path, 9).unwrap_err().to_string().contains("in use"));
    drop(first);
    assert_eq!(
        resume(Untuned(officers()), Nimbers, &path, 600),
        Ok((501, values(officers(), Nimbers, 600)))
    );
}

/// These files are never regenerated: every later release must open them.
#[test]
fn version_1_files_open() {
    fn check(rule: impl HeapRule, kind: TableKind, bytes: &[u8], heaps: u64) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        assert_eq!(
            resume(&rule, kind, file.path(), 2_000),
            Ok((heaps, values(Untuned(&rule), kind, 2_000)))
        );
    }
    let set = |text: &str| text.parse::<Subtraction>().unwrap();
    check(officers(), Nimbers, include_bytes!("data/version-1/officers.ckpt"), 1_001);
    check(set("squares"), MisereOutcomes, include_bytes!("data/version-1/squares.ckpt"), 1_001);
    check(set("1..300,777"), Nimbers, include_bytes!("data/version-1/wide.ckpt"), 501);
}

/// Random changes with their checksums mended, so that they reach the decoders.
#[test]
fn the_readers_survive_fuzzing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fuzzed");
    let survey = grundy::heap::Survey::octal(2)
        .unwrap()
        .up_to(1_000)
        .shard("2/3".parse().unwrap())
        .checkpoint(&path);
    let seeds = ["officers", "survey"]
        .map(|name| fs::read(format!("tests/data/version-1/{name}.ckpt")).unwrap());
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..1_500 {
        let (seed, mut offset) = (&seeds[round % 2], 16);
        let mut bytes = seed[..16].to_vec();
        while let Some(len) =
            seed[offset..].first_chunk().map(|&len| u32::from_le_bytes(len) as usize)
        {
            let mut payload = seed[offset + 12..][..len].to_vec();
            if offset > 16 && random.bool() {
                payload[random.usize(..len.min(16))] = random.u8(..);
                payload.resize([len, len, random.usize(..2 * len)][random.usize(..3)], 0xff);
            }
            let head =
                [payload.len() as u32, crc32fast::hash(&payload)].map(u32::to_le_bytes).concat();
            bytes.extend([&head, &crc32fast::hash(&head).to_le_bytes()[..], &payload].concat());
            offset += 12 + len;
        }
        fs::write(&path, &bytes).unwrap();
        let result = if round % 2 == 0 {
            resume(officers(), Nimbers, &path, 50).map(drop)
        } else {
            survey.rows().try_for_each(|row| row.map(drop))
        };
        if let Err(error) = result {
            assert!(
                matches!(error, Error::Input { .. }) && fs::read(&path).unwrap() == bytes,
                "{error}"
            );
            refusals += 1;
        }
    }
    assert!(refusals > 700, "{refusals}");
}
