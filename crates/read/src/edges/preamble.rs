//! Telling the titles and the header of an edge list from its first edges.

use super::fields::split;

const HEADERS: [[&str; 2]; 9] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["parent", "child"],
    ["tail", "head"],
    ["node1", "node2"],
    ["fromnodeid", "tonodeid"],
];

/// How many lines with names on them are looked at.
const SAMPLE: usize = 8;

/// What the start of a file says about the rest.
pub struct Preamble {
    /// The lines that are titles or a header.
    pub lines: usize,
    /// The number of columns, and which are `from` and `to`.
    pub columns: (usize, [usize; 2]),
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    names: Vec<String>,
    /// The rest of the file.
    after: &'a str,
}

pub fn find(text: &str) -> Preamble {
    let (mut sample, mut fields, mut after) = (Vec::<Line>::new(), Vec::new(), text);
    for (number, text) in (1..).zip(text.split('\n')) {
        after = after.get(text.len() + 1..).unwrap_or_default();
        split(text, &mut fields);
        let line = Line { number, text, names: fields.drain(..).map(Into::into).collect(), after };
        // Two words above a table are its title, but two fields like its own are an edge.
        let is_edge = |other: &Line| other.names.len() == 2 && other.is_table() == line.is_table();
        if let Some(places) = line.header().filter(|_| !sample.iter().any(is_edge)) {
            return Preamble { lines: number, columns: (line.names.len(), places) };
        }
        sample.extend(Some(line).filter(|line| !line.names.is_empty()));
        if sample.len() == SAMPLE {
            break;
        }
    }
    let titles = (0..sample.len()).take_while(|&at| sample[at].is_title(&sample[at + 1..]));
    Preamble { lines: titles.last().map_or(0, |at| sample[at].number), columns: (2, [0, 1]) }
}

fn is_number(name: &str) -> bool {
    name.parse::<i64>().is_ok()
}

/// Whether `word` stands by itself somewhere in `text`.
fn mentions(text: &str, word: &str) -> bool {
    !word.is_empty()
        && text.match_indices(word).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + word.len()..].starts_with(char::is_alphanumeric)
        })
}

impl Line<'_> {
    fn is_table(&self) -> bool {
        self.text.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t'])
    }

    fn is_numeric(&self) -> bool {
        self.names.iter().all(|name| is_number(name))
    }

    fn is_capitalised(&self) -> bool {
        let mut letters = self.names[0].chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.next().is_some_and(char::is_lowercase)
    }

    /// The places of `from` and `to`, if this is a header.
    fn header(&self) -> Option<[usize; 2]> {
        let place = |word: &str| {
            self.names.iter().position(|name| name.to_lowercase().replace(['_', ' '], "") == word)
        };
        let places = HEADERS.iter().find_map(|[from, to]| Some([place(from)?, place(to)?]));
        places.filter(|_| self.names.len() == 2 || self.is_table())
    }

    /// A title is unlike the edges below it, and its words are not their nodes.
    fn is_title(&self, below: &[Self]) -> bool {
        let edges = || below.iter().filter(|line| line.names.len() == 2);
        let unlike = match &self.names[..] {
            _ if edges().next().is_none() => false,
            [_, _, _, ..] => !self.is_numeric(),
            _ if self.text.trim_start().starts_with('"') => false,
            [from, to] => {
                !is_number(from) && !is_number(to) && edges().all(Self::is_numeric)
                    || !self.is_table() && !self.is_numeric() && edges().all(Self::is_table)
                    || self.is_capitalised() && !edges().any(Self::is_capitalised)
            }
            // Other names alone make it one of a list of nodes.
            _ => !below
                .iter()
                .any(|line| line.names.len() == 1 && line.text.contains(char::is_alphanumeric)),
        };
        let nodes = || self.names.iter().take(20).filter(|name| mentions(self.after, name)).count();
        unlike && 2 * nodes() < self.names.len()
    }
}
