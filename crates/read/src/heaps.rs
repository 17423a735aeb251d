//! Files of sums of heaps: one on each line, or the cases of a contest.

use grundy_core::{Error, Result};
use grundy_heap::Natural;

use crate::{
    cases::{self, Cases, Guess, LineStarts, Shape},
    context::Context,
    items, list,
    words::plain,
};

/// Many sums of heaps.
#[derive(Debug, Default)]
pub struct Sums {
    sizes: Vec<Natural>,
    places: Cases,
}

impl Sums {
    /// The heaps of each sum, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[Natural]> {
        self.places.iter().map(|places| &self.sizes[places.clone()])
    }
}

/// The sizes in one text, such as `[3, 4, 5]`.
pub fn sizes(text: &str, context: &Context) -> Result<Vec<Natural>> {
    if !text.contains(',') {
        return Natural::list(text);
    }
    let text = plain(text);
    let words = text.split([' ', '\t', ';']).map(|word| word.trim_matches(','));
    for word in words.filter(|word| word.contains(',')) {
        let mut groups = word.split(',');
        let leads = groups.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'));
        if leads && groups.clone().all(|group| group.len() == 3) {
            if groups.any(|group| group.starts_with('0')) {
                return Err(Error::input(format!(
                    "a comma in {word} may be inside a size or between two\n  \
                     hint: write sizes without thousands marks"
                )));
            }
            context.doubt_once(
                "commas are read as standing between heaps, and not as thousands marks",
            );
        }
    }
    Natural::list(&text)
}

/// Reads a file. It is `cases`, or one sum after its count, if a flag or its shape says so, unless
/// `counted` is false.
pub fn sums(text: &str, cases: bool, counted: Option<bool>, context: &Context) -> Result<Sums> {
    /// What a size takes, with its block of memory and its part in a list that grows.
    const BYTES_A_SIZE: usize = 2 * size_of::<Natural>() + 16;

    let mut sums = Sums::default();
    let mut lines = LineStarts::default();
    let memory = context.budget().memory();
    items::each(
        text,
        &["heaps", "position", "positions", "sizes", "piles"],
        context,
        &mut |line| {
            let start = sums.sizes.len();
            sums.sizes.extend(sizes(line.split('#').next().unwrap_or(line), context)?);
            if sums.sizes.len() > memory / BYTES_A_SIZE {
                return Err(Error::memory(memory, format!("only about {start} heaps fit")));
            }
            lines.insert(start);
            sums.places.push(start..sums.sizes.len());
            Ok(())
        },
    )?;
    let count_at = |place: usize| usize::try_from(sums.sizes[place].to_u64()?).ok();
    let shape = Shape { len: sums.sizes.len(), count_at: &count_at, lines: &lines };
    let len = shape.len;
    let begins_with_count = len > 0 && count_at(0) == Some(len - 1);
    let is_one_list = list::items(text).is_some_and(|all| {
        all.iter().all(|it| it.1.ends_with(|c: char| c.is_ascii_digit() || c == ','))
    });
    if cases {
        sums.places = shape.cases(counted)?;
    } else if counted == Some(true) && !begins_with_count {
        return Err(Error::input(
            "the first number does not count the others, though --counted was given",
        ));
    } else if counted == Some(true) {
        sums.places = Vec::from_iter(Some(1..len));
    } else if is_one_list && sums.places.iter().all(|places| places.len() == 1) {
        sums.places = Vec::from_iter(Some(0..len));
    } else if counted.is_none() && begins_with_count && len > 2 && sums.places == [0..1, 1..len] {
        context
            .doubt_once("the first number is read as a count; --counted=no reads it as a position");
        sums.places.remove(0);
    } else if counted.is_none() {
        match shape.guess() {
            Guess::Cases(found) => {
                context.doubt_once(&cases::found_note(&found));
                sums.places = found;
            }
            Guess::Doubtful => context.doubt_once(&cases::doubt_note("a position on each line")),
            Guess::Other => {}
        }
    }
    Ok(sums)
}
