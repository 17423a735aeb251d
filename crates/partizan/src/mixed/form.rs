//! A value as a game to play, whose moves are its canonical options.

use std::sync::Arc;

use grundy_core::Result;
use hashbrown::HashSet;

use crate::{
    Partizan, Side, Store, Value,
    forms::{Id, MOST_LISTED, Nus, too_many_options},
    rulesets::Opened,
};

/// The values of one store. A move is the value that it leaves.
#[derive(Clone)]
pub(super) struct Forms(Arc<Store>);

/// A value whose options can be listed without storing anything, and so without failing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Nus(Nus),
    Stored(Id),
}

impl Forms {
    /// Opens a value, unless play could reach a star with too many options.
    pub fn open(store: Arc<Store>, id: Id) -> Result<Opened<Self>> {
        let mut seen = HashSet::<Id>::from([id]);
        let mut waiting = vec![id];
        while let Some(next) = waiting.pop() {
            let form = store.arena.form(next);
            if let Some(nus) = form.nus.filter(|nus| nus.star >= MOST_LISTED) {
                return Err(too_many_options(nus.star));
            }
            waiting.extend(form.stored_options().iter().filter(|&&option| seen.insert(option)));
        }
        let forms = Self(store);
        let opened = Opened::from_start(forms.node(id), forms, ["Left", "Right"], Self::text);
        Ok(opened.named(|forms, _, option| forms.text(option)))
    }

    fn node(&self, id: Id) -> Node {
        self.0.arena.form(id).nus.map_or(Node::Stored(id), Node::Nus)
    }

    fn text(&self, node: &Node) -> String {
        match *node {
            Node::Nus(nus) => nus.to_string(),
            Node::Stored(id) => self.0.value(id).to_string(),
        }
    }
}

impl Partizan for Forms {
    type Position = Node;
    type Move = Node;

    fn moves(&self, node: &Node, side: Side) -> impl IntoIterator<Item = Node> {
        const LISTED: &str = "the stars were checked, and any other form has its options";
        match *node {
            Node::Nus(nus) => {
                Vec::from_iter(nus.options(side).expect(LISTED).into_iter().map(Node::Nus))
            }
            Node::Stored(id) => {
                let options = self.0.arena.form(id).options(side).expect(LISTED);
                options.iter().map(|&option| self.node(option)).collect()
            }
        }
    }

    fn play(&self, _: &Node, _: Side, option: &Node) -> Node {
        *option
    }

    fn known_value<'s>(&self, node: &Node, store: &'s Store) -> Result<Option<Value<'s>>> {
        let value = store.make(|calculator| match *node {
            Node::Nus(nus) => calculator.nus(nus),
            Node::Stored(id) => calculator.import(&self.0.arena, id),
        });
        value.map(Some)
    }
}
