//! Tables that are longer than their memory, on each instruction set.

use std::fs;

use serde_json::json;

use crate::common::{Ran, command, fails, json, out};

#[test]
fn a_summary_a_b_file_and_a_plot_need_no_whole_table() {
    let summary = json("table 0.106 --to 1e8 --summary --memory 4M");
    let figures =
        ["sum", "zeros", "max", "max_at", "rare_count", "rare_last"].map(|key| &summary[key]);
    assert_eq!(json!(figures), json!([405_375_040, 15_992_020, 30, 38_757_172, 15, 1_103]));

    // The first stays below the length at which a table with room stops keeping its values.
    let folder = tempfile::tempdir().unwrap();
    let [whole, streamed] = ["1G", "400K"].map(|memory| {
        let plot = folder.path().join(format!("{memory}.svg"));
        let flags = format!("--format bfile --memory {memory} --plot {}", plot.display());
        (out(&format!("table 0.104 --from 123456 --to 1e6 {flags}")), fs::read(plot).unwrap())
    });
    assert!(whole == streamed && whole.0.lines().count() == 876_545);
}

#[test]
fn a_period_is_proven_without_the_whole_table() {
    let expected =
        json!({"proven": true, "checked_to": 20_126_194, "preperiod": 10_061_916, "period": 1_180});
    assert_eq!(json("period 0.354 --memory 4M --limit 1e8"), expected);
    fails("period 0.3154 --memory 80K", 3, "heap 88232 may have a rare value");
}

#[test]
fn every_cap_on_the_instruction_set_gives_one_answer() {
    let with = |cap| {
        let mut command = command("table 0.6 --to 50000 --summary --format json");
        Ran::from(command.env("GRUNDY_SIMD", cap).output().unwrap())
    };
    for cap in ["scalar", "sse4", "avx2", "avx512", "neon"] {
        assert_eq!(with(cap).out, with("").out, "{cap}");
    }
    assert!(with("").out.contains(r#""rare_last":20627"#));
    let refused = with("avx3");
    assert!(refused.code == 2 && refused.err.contains("GRUNDY_SIMD is `avx3`"), "{}", refused.err);
}
