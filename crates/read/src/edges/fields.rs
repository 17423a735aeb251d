//! The names on one line of an edge list.

use std::borrow::Cow;

use crate::words::{is_wrapping, quoted};

/// Splits a line at commas, semicolons, tabs or arrows, or if it has none of them, at spaces.
pub fn split<'a>(line: &'a str, fields: &mut Vec<Cow<'a, str>>) {
    fields.clear();
    match two_words(line) {
        Some(words) => fields.extend(words.map(Cow::from)),
        None => split_any(line, fields),
    }
}

/// The fields of the usual line: two plain words with one separator between them.
fn two_words(line: &str) -> Option<[&str; 2]> {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let (from, rest) = line.split_at(line.bytes().position(|byte| !plain(byte))?);
    let to = rest.strip_prefix([' ', '\t', ','])?;
    (!from.is_empty() && !to.is_empty() && to.bytes().all(plain)).then_some([from, to])
}

fn split_any<'a>(line: &'a str, fields: &mut Vec<Cow<'a, str>>) {
    let mut rest = line.trim_matches(|c: char| c.is_whitespace() || ",;\u{feff}".contains(c));
    if rest.starts_with(['#', '%']) || is_wrapping(rest) || rest.starts_with("//") {
        return;
    }
    let bracketed = [('(', ')'), ('[', ']')].into_iter().find_map(|(open, close)| {
        rest.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
    });
    rest = bracketed.unwrap_or(rest);
    let mut unquoted = rest.split(" #").next().unwrap_or(rest).split('"').step_by(2);
    let spaces = !unquoted.any(|text| text.contains([',', ';', '\t', '→']) || text.contains("->"));
    let is_separator = |c: char| matches!(c, ',' | ';' | '\t' | '→') || spaces && c.is_whitespace();
    loop {
        rest = rest.trim_start_matches(|c: char| is_separator(c) || c.is_whitespace());
        if let Some(after) = rest.strip_prefix("->") {
            rest = after;
        } else if rest.is_empty()
            || fields.len() >= 2 && (rest.starts_with('#') || rest.starts_with("//"))
        {
            return;
        } else if let Some((name, after)) = quoted(rest) {
            fields.push(name);
            rest = after;
        } else {
            let mut name = rest.split(is_separator).next().unwrap_or(rest);
            if !spaces {
                name = name
                    .split("->")
                    .next()
                    .and_then(|name| name.split(" #").next())
                    .unwrap_or(name);
            }
            rest = &rest[name.len()..];
            fields.push(name.trim_end().into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_line_is_split_as_any_other() {
        let (mut random, mut usual) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let symbols = (0..random.usize(..7)).filter_map(|_| random.choice(*b"ab1_ \t,;#-"));
            let (line, mut fields) = (String::from_iter(symbols.map(char::from)), Vec::new());
            if let Some(words) = two_words(&line) {
                split_any(&line, &mut fields);
                assert_eq!(fields, words);
                usual += 1;
            }
        }
        assert!(usual > 100);
    }
}
