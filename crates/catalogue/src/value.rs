//! What there is to say of a partizan value, and how two compare.

use std::cmp::Ordering;

use grundy_core::{Error, Result};
use grundy_partizan::{Dyadic, Side, Thermograph, Value, Winner};
use serde::Serialize;

use crate::forms;

/// A partizan value, described.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ValueAnswer {
    /// Its canonical form, or the words `too long to print`.
    pub value: String,
    /// What each of many copies is worth.
    #[serde(serialize_with = "forms::text")]
    pub mean: Dyadic,
    /// How urgent it is to move.
    #[serde(serialize_with = "forms::text")]
    pub temperature: Dyadic,
    /// Its outcome class.
    #[serde(serialize_with = "forms::text")]
    pub outcome: Winner,
    /// The number at which play stops if Left begins.
    #[serde(serialize_with = "forms::text")]
    pub left_stop: Dyadic,
    /// The same if Right begins.
    #[serde(serialize_with = "forms::text")]
    pub right_stop: Dyadic,
    /// The height of its game tree.
    pub birthday: u64,
    /// What it was read from, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expression: Option<String>,
    /// Its thermograph.
    #[serde(skip)]
    pub thermograph: Thermograph,
}

/// Describes a value.
pub fn describe(value: Value, expression: Option<&str>) -> Result<ValueAnswer> {
    let thermograph = value.thermograph()?;
    Ok(ValueAnswer {
        value: match value.text() {
            Err(Error::Overflow { .. }) => "too long to print".into(),
            text => text?,
        },
        mean: thermograph.mean(),
        temperature: thermograph.temperature(),
        outcome: value.winner()?,
        left_stop: value.stop(Side::Left),
        right_stop: value.stop(Side::Right),
        birthday: value.birthday()?,
        expression: expression.map(Into::into),
        thermograph,
    })
}

/// How one game stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Their order.
    #[serde(serialize_with = "forms::text")]
    pub order: Order,
}

/// The four ways in which two games can compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Right wins their difference.
    Less,
    /// Whoever moves second wins it.
    Equal,
    /// Left wins it.
    Greater,
    /// Whoever moves first wins it.
    Confused,
}

impl std::fmt::Display for Order {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["less", "equal", "greater", "confused"][*self as usize])
    }
}

/// Compares two values of one store.
pub fn compare(a: Value, b: Value) -> Result<Comparison> {
    let order = match a.compare(b)? {
        Some(Ordering::Less) => Order::Less,
        Some(Ordering::Equal) => Order::Equal,
        Some(Ordering::Greater) => Order::Greater,
        None => Order::Confused,
    };
    Ok(Comparison { order })
}
