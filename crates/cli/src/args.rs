//! The options that every command shares, and the readers of their values.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, ValueEnum, builder::BoolishValueParser};
use grundy_heap::Natural;

#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// Text for people, or a form for programs [default: text]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Memory to use, such as 500M or 2G [default: three quarters of what there is]
    #[arg(long, global = true, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<usize>,
    /// Give up after this long, such as 30, 90s, 10m or 2h
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Show no progress, and no notes but those that the input could be read in another way
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    /// `n value` lines, for tables only
    Bfile,
}

impl Format {
    /// The format that a file's extension implies.
    pub fn of_file(path: Option<&Path>) -> Option<Self> {
        match path?.extension()?.to_str()?.to_lowercase().as_str() {
            "json" | "jsonl" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Counted {
    /// The input begins with a count: of the pots or heaps, of the cases, or of a graph's nodes and edges;
    /// --counted=no forbids that reading
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true,
        default_missing_value = "yes", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub counted: Option<bool>,
}

/// The name of a picture, unless it promises another format.
pub fn picture_path(name: &str) -> Result<PathBuf, String> {
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    if ["png", "jpg", "jpeg", "gif", "pdf"].iter().any(|other| extension == *other) {
        return Err("pictures are SVG, so name the file .svg".into());
    }
    Ok(name.into())
}

/// A size that fits 64 bits.
pub fn size(text: &str) -> Result<u64, String> {
    let size = text.parse::<Natural>().map_err(|error| error.to_string())?;
    size.to_u64().ok_or_else(|| format!("`{text}` does not fit in 64 bits"))
}

/// Where a table ends: at one heap, or at a size for each of two.
#[derive(Clone, Copy)]
pub enum End {
    OneHeap(u64),
    TwoHeaps(u64, u64),
}

/// A size, or two with an `x` between them.
pub fn end(text: &str) -> Result<End, String> {
    match Vec::from_iter(text.split(['x', 'X', '×']))[..] {
        [_] => size(text).map(End::OneHeap),
        [a, b] if !a.is_empty() && !b.is_empty() => Ok(End::TwoHeaps(size(a)?, size(b)?)),
        _ => Err("write one size, or two as in 20x30".into()),
    }
}

/// A positive number, and the unit after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = text.trim()[number.len()..].to_lowercase();
    let number =
        size(number).map(|size| size as f64).ok().or_else(|| number.trim().parse().ok())?;
    (number > 0.0).then_some((number, unit))
}

fn memory(text: &str) -> Result<usize, String> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        let prefix = unit.trim_end_matches('b').trim_end_matches('i');
        let scale = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)?;
        Some((number * 1024_f64.powi(scale as i32)) as usize)
    });
    bytes.ok_or_else(|| "write a positive size, such as 500M or 2G".into())
}

fn duration(text: &str) -> Result<Duration, String> {
    let duration = quantity(text).and_then(|(number, unit)| {
        let seconds = match unit.as_str() {
            "ms" => 0.001,
            "" | "s" | "sec" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            "d" => 86_400.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(number * seconds).ok()
    });
    duration.ok_or_else(|| "write a positive time, such as 30, 500ms, 90s, 10m, 2h or 7d".into())
}
