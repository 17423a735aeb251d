//! `grundy survey merge`: checks every shard to its end, and only then joins them.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};
use grundy::heap::Shard;
use serde_json::Value;

use super::report::{Report, Row};
use crate::{
    failure::{Failure, Result},
    input::{lines, unreadable, utf_16},
    output::join,
};

/// The survey that a row is from: its name, its rules, and its number of shards.
type Origin = (String, u64, u64);

struct Line {
    origin: Origin,
    shard: Shard,
    rule: String,
    row: Row,
}

fn parse(text: &str) -> Option<Line> {
    let line: Value = serde_json::from_str(text.trim_end_matches(',')).ok()?;
    let (number, text) = (|key| line.get(key)?.as_u64(), |key| line.get(key)?.as_str());
    let period = if line.get("proven")?.as_bool()? {
        Some((number("preperiod")?, number("period")?))
    } else {
        None
    };
    let shard: Shard = text("shard")?.parse().ok()?;
    Some(Line {
        origin: (text("survey")?.into(), number("rules")?, shard.count()),
        shard,
        rule: text("rule")?.into(),
        row: Row { index: number("index")?, period, checked_to: number("checked_to")? },
    })
}

/// Reads a file a few lines at a time and closes it between, since there may be thousands.
struct Reader<'a> {
    path: &'a Path,
    offset: u64,
    encoding: &'static Encoding,
    lines: VecDeque<Option<Line>>,
}

impl<'a> Reader<'a> {
    fn new(path: &'a Path) -> Self {
        Self { path, offset: 0, encoding: UTF_8, lines: VecDeque::new() }
    }

    /// The next line that is not blank, which is `None` inside if it is not a shard's row.
    fn next(&mut self) -> Result<Option<Option<Line>>> {
        while self.lines.is_empty()
            && self.refill().map_err(|error| unreadable(self.path, &error))?
        {}
        Ok(self.lines.pop_front())
    }

    /// Reads some whole lines, and returns false at the end of the file.
    fn refill(&mut self) -> std::io::Result<bool> {
        const PIECE: u64 = 1 << 15;
        let (mut file, mut bytes) = (File::open(self.path)?, Vec::new());
        file.seek(SeekFrom::Start(self.offset))?;
        while file.by_ref().take(PIECE).read_to_end(&mut bytes)? as u64 == PIECE {
            let newline: &[u8] = match self.encoding_of(&bytes).name() {
                "UTF-16LE" => b"\n\0",
                "UTF-16BE" => b"\0\n",
                _ => b"\n",
            };
            if let Some(last) = bytes.chunks(newline.len()).rposition(|unit| unit == newline) {
                bytes.truncate((last + 1) * newline.len());
                break;
            }
        }
        let text = self.encoding_of(&bytes).decode_with_bom_removal(&bytes).0.replace('\r', "\n");
        self.lines.extend(lines::numbered(&text).map(|(_, line)| parse(line)));
        self.offset += bytes.len() as u64;
        Ok(!bytes.is_empty())
    }

    /// PowerShell's `>` writes UTF-16, which shows at the start of a file.
    fn encoding_of(&mut self, bytes: &[u8]) -> &'static Encoding {
        if self.offset == 0 {
            self.encoding = utf_16(bytes).unwrap_or(UTF_8);
        }
        self.encoding
    }
}

/// What is wrong with a file that begins as `first` does, if anything.
fn fault(path: &Path, first: &Line) -> Result<Option<&'static str>> {
    let (mut reader, mut expected) = (Reader::new(path), first.shard.indices(first.origin.1));
    Ok(loop {
        match (reader.next()?, expected.next()) {
            (None, None) => break None,
            (None, Some(_)) => break Some("is unfinished"),
            (Some(None), _) => {
                break Some(if reader.next()?.is_none() {
                    "is unfinished"
                } else {
                    "has a damaged row"
                });
            }
            (Some(Some(line)), _) if (&line.origin, line.shard) != (&first.origin, first.shard) => {
                break Some("has rows from another survey or shard");
            }
            (Some(Some(line)), index) if index != Some(line.row.index) => {
                break Some("has a row repeated, missing or out of order");
            }
            _ => {}
        }
    })
}

fn check(paths: &[PathBuf]) -> Result {
    let (mut faults, mut firsts) = (Vec::new(), Vec::new());
    for path in paths {
        match Reader::new(path).next()? {
            Some(Some(line)) => firsts.push((path, line)),
            Some(None) => faults
                .push(format!("{} is not the JSON output of `survey --shard`", path.display())),
            None => {}
        }
    }
    // The survey is the one that most files are from.
    let mut votes = BTreeMap::new();
    firsts.iter().for_each(|(_, line)| *votes.entry(&line.origin).or_insert(0) += 1);
    let Some(origin @ (name, rules, count)) =
        firsts.iter().rev().map(|(_, line)| &line.origin).max_by_key(|origin| votes[origin])
    else {
        return Err(Failure::input(
            faults.pop().unwrap_or("every shard is missing: the files are empty".into()),
        ));
    };
    let mut seen = BTreeMap::new();
    for (path, line) in &firsts {
        let shard = format!("shard {} in {}", line.shard, path.display());
        if line.origin != *origin {
            faults.push(format!(
                "{shard} is from another survey: {:?} in {} shards, not {name:?} in {count}",
                line.origin.0, line.origin.2
            ));
        } else if let Some(other) = seen.insert(line.shard, path) {
            faults.push(format!("{shard} is repeated: {} has it too", other.display()));
        } else if let Some(fault) = fault(path, line)? {
            faults.push(format!("{shard} {fault}"));
        }
    }
    let shards = (1..=*count).filter_map(|number| Shard::new(number, *count).ok());
    let missing =
        shards.filter(|shard| !seen.contains_key(shard) && shard.indices(*rules).next().is_some());
    faults.extend(
        missing.map(|shard| format!("shard {shard} is missing, or unfinished with no row yet")),
    );
    if faults.is_empty() {
        Ok(())
    } else {
        Err(Failure::input(format!("the shards cannot be merged:\n  {}", join(faults, "\n  "))))
    }
}

pub fn merge(paths: &[PathBuf], mut report: Report) -> Result {
    check(paths)?;
    let mut readers: Vec<_> = paths.iter().map(|path| Reader::new(path)).collect();
    let mut heads = readers
        .iter_mut()
        .map(|reader| Ok(reader.next()?.flatten()))
        .collect::<Result<Vec<_>>>()?;
    let key = |file, head: &Option<Line>| head.as_ref().map(|line| Reverse((line.row.index, file)));
    let mut order: BinaryHeap<_> =
        heads.iter().enumerate().filter_map(|(file, head)| key(file, head)).collect();
    while let Some(Reverse((_, file))) = order.pop() {
        if let Some(line) = std::mem::replace(&mut heads[file], readers[file].next()?.flatten()) {
            report.add(line.row, || line.rule.clone())?;
        }
        order.extend(key(file, &heads[file]));
    }
    report.finish(Ok(()))
}
