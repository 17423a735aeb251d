//! Surveys: known totals, shards and checkpoints.

use grundy::{
    Cancel, Error, Result,
    heap::{Octal, Period, Shard, Subtraction, Survey},
};

type Row = (u64, String, Option<Period>, u64);

fn rows(survey: &Survey) -> Result<Vec<Row>> {
    survey.rows().map(|row| row.map(|it| (it.index, it.rule(), it.period, it.checked_to))).collect()
}

fn subsets(max_move: u32) -> Survey<'static> {
    Survey::subtraction(max_move).unwrap().up_to(100_000)
}

#[test]
fn known_totals() {
    for (max_move, expected) in [(12, (58_582, 7_434, 87)), (20, (28_661_489, 17_294_511, 1_178))] {
        let periods = rows(&subsets(max_move)).unwrap().into_iter().map(|row| row.2.unwrap());
        assert_eq!(
            periods.fold((0, 0, 0), |sum, it| (
                sum.0 + it.period,
                sum.1 + it.preperiod,
                it.period.max(sum.2)
            )),
            expected
        );
    }
    let codes = rows(&Survey::octal(3).unwrap().up_to(10)).unwrap();
    assert_eq!(codes.len(), 1_024);
    assert_eq!(
        [0, 0o770, 512 + 0o70].map(|index| codes[index].1.as_str()),
        ["0.0", "0.77", "4.07"]
    );
}

#[test]
fn sets_of_one_size_agree_with_their_tables_at_any_limit() {
    for (limit, threads) in [(40, 1), (300, 2), (1 << 20, 3)] {
        let found =
            rows(&Survey::subtraction_of_size(63, 2).unwrap().up_to(limit).threads(threads))
                .unwrap();
        assert_eq!(
            (found.len(), found[0].1.as_str(), found[1952].1.as_str()),
            (1_953, "1,2", "62,63")
        );
        let rules: Vec<Subtraction> = found.iter().map(|row| row.1.parse().unwrap()).collect();
        assert_eq!(rows(&Survey::of(&rules).up_to(limit)), Ok(found));
    }
}

#[test]
fn codes_that_share_their_work_agree_with_their_own_tables() {
    for (digits, shard, last) in
        [(3, "1/1", 300), (4, "1/1", 70), (7, "5/2000", 200), (2, "1/1", 1)]
    {
        let survey = Survey::octal(digits).unwrap().shard(shard.parse().unwrap());
        let found = rows(&survey.up_to(last)).unwrap();
        let codes: Vec<Octal> = found.iter().map(|row| row.1.parse().unwrap()).collect();
        let alone = rows(&Survey::of(&codes).up_to(last)).unwrap();
        let findings =
            |rows: Vec<Row>| Vec::from_iter(rows.into_iter().map(|it| (it.1, it.2, it.3)));
        assert_eq!(findings(found), findings(alone));
    }
}

#[test]
fn a_rule_that_outgrows_its_share_of_the_memory_has_all_of_it() {
    let survey = || Survey::octal(2).unwrap().up_to(4_000).threads(4);
    assert_eq!(rows(&survey().memory(9_000)), rows(&survey()));
    assert!(matches!(rows(&survey().memory(3_000)), Err(Error::Memory { limit: 3_000, .. })));
}

#[test]
fn shards_divide_the_rows_evenly() {
    for count in [1, 2, 7, 300] {
        let shards =
            Vec::from_iter((1..=count).map(|number| {
                rows(&subsets(8).shard(Shard::new(number, count).unwrap())).unwrap()
            }));
        assert!(shards.iter().all(|rows| (rows.len() as u64).abs_diff(255 / count) <= 1));
        let mut all = shards.concat();
        all.sort_by_key(|row| row.0);
        assert_eq!(Ok(all), rows(&subsets(8)));
    }
    assert!("0/3".parse::<Shard>().is_err() && "4/3".parse::<Shard>().is_err());
}

#[test]
fn a_checkpoint_cut_anywhere_loses_and_repeats_no_row() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (survey, expected) = (subsets(6).checkpoint(file.path()), rows(&subsets(6)));
    assert_eq!(survey.rows().take(5).count(), 5);
    assert_eq!(rows(&survey), expected);
    let bytes = std::fs::read(&file).unwrap();
    for len in 0..=bytes.len() {
        std::fs::write(&file, &bytes[..len]).unwrap();
        assert_eq!(rows(&survey), expected);
    }
    assert!(
        rows(&subsets(7).checkpoint(file.path()))
            .unwrap_err()
            .to_string()
            .contains("is the checkpoint of")
    );
}

#[test]
fn an_error_is_the_last_item_and_damage_gives_no_row() {
    let cancel = Cancel::new();
    let survey = subsets(16).cancel(&cancel);
    let found = Vec::from_iter(survey.rows().inspect(|_| cancel.cancel()).map(|row| row.err()));
    assert!(matches!(found[..], [None, .., Some(Error::Cancelled)]));
    assert_eq!(found.iter().flatten().count(), 1);

    let file = tempfile::NamedTempFile::new().unwrap();
    let survey = subsets(8).checkpoint(file.path());
    std::thread::spawn(move || rows(&survey)).join().unwrap().unwrap();
    let mut bytes = std::fs::read(&file).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(&file, bytes).unwrap();
    let survey = subsets(8).checkpoint(file.path());
    assert!(matches!(Vec::from_iter(survey.rows())[..], [Err(Error::Input { .. })]));
}

/// This file is never regenerated: every later release must open it.
#[test]
fn a_version_1_file_opens() {
    let (file, bytes) = (
        tempfile::NamedTempFile::new().unwrap(),
        std::fs::read("tests/data/version-1/survey.ckpt").unwrap(),
    );
    std::fs::write(&file, &bytes).unwrap();
    let survey = || Survey::octal(2).unwrap().up_to(1_000).shard(Shard::new(2, 3).unwrap());
    assert_eq!(rows(&survey().checkpoint(file.path())), rows(&survey()));
    assert_eq!(std::fs::read(&file).unwrap(), bytes);
}
