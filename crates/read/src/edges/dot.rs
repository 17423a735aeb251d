//! The nodes and edges of a Graphviz file. Attributes only say how to draw them, and are passed over.
//!
//! The libraries that read the whole language, with its anonymous groups, are under the GPL.

use std::{borrow::Cow, iter::Peekable};

use grundy_boards::Graph;
use grundy_core::{Error, Result};

use super::list::check_room;
use crate::{
    context::{Context, fault},
    words::is_wrapping,
};

/// How many lines of titles and comments may stand above the graph.
const MOST_TITLES: usize = 100;

#[derive(PartialEq)]
enum Token<'a> {
    /// A bare word, which may be a keyword.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    /// `->` or `--`.
    Arrow,
    Mark(char),
    /// A quote or a comment that is never closed.
    Unclosed,
}

/// Each token with its line.
struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    fn skip(&mut self, len: usize) -> &'a str {
        let (skipped, rest) = self.rest.split_at(len);
        self.line += skipped.matches('\n').count();
        self.rest = rest;
        skipped
    }

    /// The length of the token that the text begins with, if that ends.
    fn token_len(&self, first: char) -> Option<usize> {
        let rest = self.rest;
        let is_in_word = |c: char| {
            c.is_alphanumeric() || "_.".contains(c) || !c.is_ascii() && !c.is_whitespace()
        };
        let (mut is_escaped, mut depth) = (false, 0);
        let ends_quote = |c| {
            let ends = !is_escaped && c == '"';
            is_escaped = !is_escaped && c == '\\';
            ends
        };
        let ends_html = |c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            depth == 0
        };
        Some(match first {
            _ if rest.starts_with("/*") => rest[2..].find("*/")? + 4,
            _ if rest.starts_with("//") || first == '#' => rest.find('\n').unwrap_or(rest.len()),
            _ if rest.starts_with("->") || rest.starts_with("--") => 2,
            '"' => rest[1..].find(ends_quote)? + 2,
            '<' => rest.find(ends_html)? + 1,
            _ if first == '-' || is_in_word(first) => rest
                .char_indices()
                .skip(1)
                .find(|it| !is_in_word(it.1))
                .map_or(rest.len(), |it| it.0),
            _ => first.len_utf8(),
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.skip(self.rest.len() - self.rest.trim_start().len());
            let (line, first) = (self.line, self.rest.chars().next()?);
            let Some(len) = self.token_len(first) else {
                self.rest = "";
                return Some((line, Token::Unclosed));
            };
            let token = match self.skip(len) {
                text if text.starts_with(['#', '/']) && text != "/" => continue,
                "->" | "--" => Token::Arrow,
                text if first == '"' && text.contains('\\') => {
                    Token::Quoted(text[1..len - 1].replace("\\\n", "").replace("\\\"", "\"").into())
                }
                text if first == '"' || first == '<' => Token::Quoted(text[1..len - 1].into()),
                text if len > 1 || first.is_alphanumeric() || first == '_' => Token::Word(text),
                _ => Token::Mark(first),
            };
            return Some((line, token));
        }
    }
}

impl Token<'_> {
    fn is(&self, keywords: &[&str]) -> bool {
        matches!(self, Self::Word(word) if keywords.iter().any(|it| word.eq_ignore_ascii_case(it)))
    }

    fn name(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word),
            Self::Quoted(text) => Some(text),
            _ => None,
        }
    }
}

/// Reads the text, if it is a Graphviz file. The edges of an undirected graph go both ways.
pub fn read(text: &str, context: &Context) -> Option<Result<Graph>> {
    let mut rest = text;
    for (line, whole_line) in (1..=MOST_TITLES).zip(text.split_inclusive('\n')) {
        let start = whole_line.trim_start().get(..5).unwrap_or_default().to_lowercase();
        if ["stric", "digra", "graph"].contains(&start.as_str()) || start.starts_with("/*") {
            let mut tokens = Tokens { rest, line }.peekable();
            tokens.next_if(|it| it.1.is(&["strict"]));
            let kind = tokens.next_if(|it| it.1.is(&["graph", "digraph"]));
            tokens.next_if(|it| it.1.name().is_some());
            if let Some((_, kind)) =
                kind.filter(|_| tokens.next().is_some_and(|it| it.1 == Token::Mark('{')))
            {
                let both_ways = kind.is(&["graph"]);
                return Some(Body { tokens, both_ways, graph: Graph::new(), context }.read(text));
            }
        }
        rest = &rest[whole_line.len()..];
    }
    None
}

struct Body<'a> {
    tokens: Peekable<Tokens<'a>>,
    both_ways: bool,
    graph: Graph,
    context: &'a Context<'a>,
}

/// A pair of braces that is being read.
#[derive(Default)]
struct Group {
    /// Every node in it so far. That of the whole graph is not needed.
    nodes: Vec<u32>,
    /// The node or group that was read last, and whether an arrow has come after it.
    last: Vec<u32>,
    has_arrow: bool,
}

impl Body<'_> {
    fn eat(&mut self, mark: char) -> bool {
        self.tokens.next_if(|it| it.1 == Token::Mark(mark)).is_some()
    }

    fn skip_name(&mut self) {
        self.tokens.next_if(|it| it.1.name().is_some());
    }

    fn read(mut self, text: &str) -> Result<Graph> {
        let mut group = Group::default();
        let mut outer = Vec::new();
        loop {
            let unclosed = || Error::input("the Graphviz file ends before its last `}`");
            let (line, token) = self.tokens.next().ok_or_else(unclosed)?;
            let ends = match token {
                _ if token.is(&["subgraph"]) => {
                    self.skip_name();
                    continue;
                }
                Token::Mark('{') => {
                    outer.push(std::mem::take(&mut group));
                    continue;
                }
                Token::Arrow if !group.has_arrow && !group.last.is_empty() => {
                    group.has_arrow = true;
                    continue;
                }
                Token::Word(_) | Token::Quoted(_) => self.nodes(&token)?,
                Token::Unclosed => return Err(fault(line, "a quote or a comment is not closed")),
                _ if group.has_arrow => return Err(fault(line, "an arrow leads to no node")),
                Token::Mark('}') => match outer.pop() {
                    Some(around) => std::mem::replace(&mut group, around).nodes,
                    None => return self.finish(text),
                },
                Token::Mark('[') if self.tokens.any(|it| it.1 == Token::Mark(']')) => Vec::new(),
                Token::Mark(';' | ',') => Vec::new(),
                _ => {
                    return Err(fault(
                        line,
                        "this is no node, edge or attribute of a Graphviz file",
                    ));
                }
            };
            if std::mem::take(&mut group.has_arrow) {
                self.join(&group.last, &ends, line)?;
            }
            group.nodes.extend(ends.iter().filter(|_| !outer.is_empty()));
            group.last = ends;
            check_room(&self.graph, line, self.context)?;
        }
    }

    /// The nodes of a list that begins with `first`. There are none if that begins an attribute.
    fn nodes(&mut self, first: &Token) -> Result<Vec<u32>> {
        if self.eat('=') {
            self.skip_name();
            return Ok(Vec::new());
        } else if first.is(&["node", "edge", "graph"]) {
            return Ok(Vec::new());
        }
        let mut nodes = vec![self.graph.add_node(first.name().unwrap_or_default())?];
        loop {
            if self.eat(':') {
                // A port says where on a node an edge is drawn.
                self.skip_name();
            } else if self.eat(',')
                && let Some((_, next)) = self.tokens.next_if(|it| it.1.name().is_some())
            {
                nodes.push(self.graph.add_node(next.name().unwrap_or_default())?);
            } else {
                return Ok(nodes);
            }
        }
    }

    fn join(&mut self, tails: &[u32], heads: &[u32], line: usize) -> Result<()> {
        for &tail in tails {
            for &head in heads {
                self.graph.join(tail, head);
                if self.both_ways {
                    self.graph.join(head, tail);
                }
            }
            check_room(&self.graph, line, self.context)?;
        }
        Ok(())
    }

    /// Nothing but the fence of a Markdown block may follow the graph.
    fn finish(mut self, text: &str) -> Result<Graph> {
        while self.eat(';') {}
        let is_fence =
            |line: usize| text.lines().nth(line - 1).is_some_and(|it| is_wrapping(it.trim()));
        match self.tokens.next() {
            Some((line, _)) if !is_fence(line) => Err(fault(line, "there is more after the graph")),
            _ if self.graph.nodes().is_empty() => Err(Error::input("the graph has no nodes")),
            _ => Ok(self.graph),
        }
    }
}
