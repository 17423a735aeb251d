//! Misère canonical forms, each stored once and known by a number.
//!
//! A game G equals a simpler H if it has all the options of H, and each of its others has H as an
//! option, to which a move there can be turned back. If H is the empty game, the mover must also win G.
//! A game of canonical options that has no such H is canonical, and equals no other that is.
//!
//! So {0, \*, \*3} is \*2, since \*3 has a move to \*2. But {\*2} is not 0, as it is in normal play: the
//! mover loses it, and wins 0.
//!
//! Source: Conway, *On Numbers and Games*, chapter 12.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use grundy_core::{Error, Result};
use hashbrown::HashMap;

use crate::genus::Genera;

/// The empty game is 0.
pub(crate) type Id = u32;

/// What a form takes besides its options, with its places in the list and the index.
const BYTES_A_FORM: usize = 160;

/// A longer text is not written.
const LONGEST_TEXT: usize = 4_000;

#[derive(Clone)]
pub(crate) struct Node {
    /// In rising order.
    pub options: Arc<[Id]>,
    pub birthday: u32,
    pub genus: u32,
    pub is_tame: bool,
    is_won: bool,
    is_nim_heap: bool,
    /// At least the length of its text.
    text_len: usize,
}

#[derive(Default)]
struct Nodes {
    list: Vec<Node>,
    ids: HashMap<Arc<[Id]>, Id>,
    bytes: usize,
}

pub(crate) struct Arena {
    nodes: RwLock<Nodes>,
    pub genera: Genera,
}

impl Nodes {
    fn at(&self, id: Id) -> &Node {
        &self.list[id as usize]
    }

    /// The simpler game that these options equal. It is older than the options that it lacks, and so
    /// is an option of the youngest.
    fn simpler(&self, options: &[Id]) -> Option<Id> {
        let youngest = options.iter().max_by_key(|&&option| self.at(option).birthday)?;
        let has = |game: Id, option: &Id| self.at(game).options.binary_search(option).is_ok();
        self.at(*youngest).options.iter().copied().find(|&simpler| {
            self.at(simpler).options.iter().all(|option| options.binary_search(option).is_ok())
                && options.iter().all(|&option| has(simpler, &option) || has(option, &simpler))
                && (simpler != 0 || options.iter().any(|&option| !self.at(option).is_won))
        })
    }

    fn add(&mut self, options: Arc<[Id]>, genera: &Genera) -> Id {
        let each = || options.iter().map(|&option| self.at(option));
        let genus = genera.of_options(each().map(|option| option.genus));
        let birthday = each().map(|option| option.birthday + 1).max().unwrap_or(0);
        let is_nim_heap =
            each().all(|option| option.is_nim_heap) && options.len() == birthday as usize;
        let of_options = each()
            .fold(1, |len: usize, option| len.saturating_add(option.text_len).saturating_add(1));
        let node = Node {
            birthday,
            genus,
            is_tame: genera.get(genus).is_like_nim() && each().all(|option| option.is_tame),
            is_won: options.is_empty() || each().any(|option| !option.is_won),
            is_nim_heap,
            text_len: if is_nim_heap { birthday.to_string().len() + 1 } else { of_options },
            options: options.clone(),
        };
        self.bytes += BYTES_A_FORM + size_of_val(&*options);
        self.ids.insert(options, self.list.len() as Id);
        self.list.push(node);
        self.list.len() as Id - 1
    }

    fn text(&self, id: Id) -> String {
        match self.at(id) {
            Node { is_nim_heap: true, birthday: 0, .. } => "0".into(),
            Node { is_nim_heap: true, birthday: 1, .. } => "*".into(),
            Node { is_nim_heap: true, birthday, .. } => format!("*{birthday}"),
            Node { options, .. } => {
                let mut texts =
                    Vec::from_iter(options.iter().map(|&it| (self.at(it).birthday, self.text(it))));
                texts.sort();
                format!("{{{}}}", Vec::from_iter(texts.into_iter().map(|it| it.1)).join(","))
            }
        }
    }
}

impl Arena {
    pub fn new() -> Self {
        let (mut nodes, genera) = (Nodes::default(), Genera::default());
        nodes.add([].into(), &genera);
        Self { nodes: nodes.into(), genera }
    }

    fn read(&self) -> RwLockReadGuard<'_, Nodes> {
        self.nodes.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn node(&self, id: Id) -> Node {
        self.read().at(id).clone()
    }

    pub fn text(&self, id: Id) -> Option<String> {
        let nodes = self.read();
        (nodes.at(id).text_len <= LONGEST_TEXT).then(|| nodes.text(id))
    }

    /// The canonical form of the game with these options. All forms may take `memory` bytes.
    pub fn game(&self, options: impl Iterator<Item = Id>, memory: usize) -> Result<Id> {
        let mut options = Vec::from_iter(options);
        options.sort_unstable();
        options.dedup();
        let nodes = self.read();
        if let Some(id) = nodes.ids.get(&options[..]).copied().or_else(|| nodes.simpler(&options)) {
            return Ok(id);
        }
        drop(nodes);
        let mut nodes = self.nodes.write().unwrap_or_else(PoisonError::into_inner);
        match nodes.ids.get(&options[..]) {
            Some(&id) => Ok(id),
            None if nodes.bytes < memory && nodes.list.len() < Id::MAX as usize => {
                Ok(nodes.add(options.into(), &self.genera))
            }
            None => {
                Err(Error::memory(memory, format!("only {} misère forms fit", nodes.list.len())))
            }
        }
    }
}
