//! How the library's own types appear in an answer.

use std::fmt::Display;

use grundy_heap::Natural;
use serde::{Serialize, Serializer, ser::Error};
use serde_json::value::RawValue;

/// As a string.
pub fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// As a list of strings.
pub fn texts<S: Serializer>(values: &[impl Display], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.iter().map(ToString::to_string))
}

/// As a number of any length. Beyond 128 bits only JSON has such numbers.
pub fn natural<S: Serializer>(value: &Option<Natural>, serializer: S) -> Result<S::Ok, S::Error> {
    let Some(digits) = value.as_ref().map(Natural::to_string) else {
        return serializer.serialize_none();
    };
    match digits.parse::<u128>() {
        Ok(number) => number.serialize(serializer),
        Err(_) => RawValue::from_string(digits).map_err(S::Error::custom)?.serialize(serializer),
    }
}

/// For a flag that is given only when it is set.
pub fn is_false(flag: &bool) -> bool {
    !flag
}
