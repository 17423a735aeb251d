//! The payloads of a search's checkpoint. `docs/formats.md` describes the bytes.

use super::{Fact, Solves, fingerprint::Fingerprint};

/// The subject of every search's checkpoint. Its first record says which game that is of.
pub(super) const SUBJECT: &str = "search";

/// The first byte of a payload.
pub(super) const GAME: u8 = 0;
pub(super) const FACTS: u8 = 1;
pub(super) const VALUES: u8 = 2;

/// Which game a file is of.
pub(super) struct Header {
    pub solves: Solves,
    pub fingerprint: Fingerprint,
    /// The position from which the fingerprint was taken, as the command reads it.
    pub start: String,
}

impl Header {
    pub fn to_payload(&self) -> Vec<u8> {
        let Fingerprint { start, moves, scores } = self.fingerprint;
        let digests = [start, moves, scores].map(u32::to_le_bytes);
        [&[GAME, self.solves as u8], digests.as_flattened(), self.start.as_bytes()].concat()
    }

    pub fn read(payload: &[u8]) -> Option<Self> {
        let mut reader = Reader(payload.strip_prefix(&[GAME])?);
        let solves = *[Solves::Scores, Solves::Nimbers].get(usize::from(reader.byte()?))?;
        let fingerprint =
            Fingerprint { start: reader.word()?, moves: reader.word()?, scores: reader.word()? };
        Some(Self { solves, fingerprint, start: str::from_utf8(reader.0).ok()?.into() })
    }
}

/// Adds an unsigned LEB128 number.
fn put_unsigned(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Adds the length of `key`, and then `key`, so that what follows cannot be taken for part of it.
pub fn put_key(bytes: &mut Vec<u8>, key: &[u8]) {
    put_unsigned(bytes, key.len() as u64);
    bytes.extend_from_slice(key);
}

/// Adds an entry of a record of values.
pub(super) fn put_value(bytes: &mut Vec<u8>, key: &[u8], value: i64) {
    put_key(bytes, key);
    put_unsigned(bytes, (value << 1 ^ value >> 63) as u64);
}

/// Adds an entry of a record of facts. It took about 2 to the power `work` nodes to find.
pub(super) fn put_fact(bytes: &mut Vec<u8>, key: &[u8], fact: Fact, work: u8) {
    let (kind, number) = match fact {
        Fact::AtLeast(low) => (0, low),
        Fact::AtMost(high) => (1, high),
        Fact::Exactly(value) => (2, value),
        Fact::NoneOf(nimbers) => (3, nimbers.into()),
        Fact::Begun(test) => (4, test),
        Fact::Rules(digest) => (5, digest.into()),
    };
    put_value(bytes, key, number);
    bytes.extend([kind, work]);
}

/// What is left of a payload. Each method gives `None` if the bytes make no sense.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    fn unsigned(&mut self) -> Option<u64> {
        let mut number = 0_u128;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }

    /// As [`put_value`] wrote it.
    pub fn value(&mut self) -> Option<(&'a [u8], i64)> {
        let len = self.unsigned()?.try_into().ok()?;
        let key = self.0.split_off(..len)?;
        let folded = self.unsigned()?;
        Some((key, (folded >> 1) as i64 ^ -((folded & 1) as i64)))
    }

    /// As [`put_fact`] wrote it.
    pub fn fact(&mut self) -> Option<(&'a [u8], Fact, u8)> {
        let (key, number) = self.value()?;
        let fact = match self.byte()? {
            0 => Fact::AtLeast(number),
            1 => Fact::AtMost(number),
            2 => Fact::Exactly(number),
            3 => Fact::NoneOf(number.try_into().ok()?),
            4 => Fact::Begun(number),
            5 => Fact::Rules(number.try_into().ok()?),
            _ => return None,
        };
        Some((key, fact, self.byte()?))
    }
}
