//! Files that are one list in square brackets, as JSON or Python writes it.

use crate::words::quoted;

/// The items with their line numbers, if all of `text` is such a list, perhaps after `name =`.
///
/// Each item is quoted, bracketed, or on a line of its own. Anything else, such as `[1, 4, 5]`, is
/// one item and not a list.
pub fn items(text: &str) -> Option<Vec<(usize, &str)>> {
    let label = |c: char| c.is_alphabetic() || c.is_whitespace() || c == '_';
    let unlabelled = text.trim_start_matches(label).strip_prefix(['=', ':']).unwrap_or(text);
    let mut rest = unlabelled.trim_start().strip_prefix('[')?;
    let (mut items, mut number, mut counted_to) = (Vec::new(), 1, 0);
    loop {
        let item = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if let Some(end) = item.strip_prefix(']') {
            return end.chars().all(|c| c.is_whitespace() || ",;".contains(c)).then_some(items);
        }
        let len = match item.chars().next()? {
            '[' => item.find(']')? + 1,
            '(' => item.find(')')? + 1,
            '"' | '\'' => item.len() - quoted(item)?.1.len(),
            _ if rest[..rest.len() - item.len()].contains('\n') => item.find('\n')?,
            _ => return None,
        };
        let start = text.len() - item.len();
        number += text[counted_to..start].matches('\n').count();
        items.push((number, &item[..len]));
        (rest, counted_to) = (&item[len..], start);
    }
}
