//! The rows of a survey in its checkpoint, as numbers of seven bits a byte.

use grundy_heap::Period;

use crate::Finding;

/// The number of rows before these, then each row's last heap, period (0 if none) and preperiod.
pub(crate) fn encode(before: u64, findings: &[Finding]) -> Vec<u8> {
    let numbers = |&(found, checked_to): &Finding| {
        [
            checked_to,
            found.map_or(0, |found| found.period),
            found.map_or(0, |found| found.preperiod),
        ]
    };
    let mut bytes = Vec::new();
    for mut number in [before].into_iter().chain(findings.iter().flat_map(numbers)) {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

/// The rows of a record, if it is well formed and has this many rows before it.
pub(crate) fn decode(bytes: &[u8], before: u64) -> Option<Vec<Finding>> {
    let number = |bytes: &[u8]| {
        let whole = bytes.last().is_some_and(|&last| last < 0x80);
        bytes
            .iter()
            .rev()
            .try_fold(0_u64, |number, byte| {
                Some(number.checked_mul(0x80)? | u64::from(byte & 0x7f))
            })
            .filter(|_| whole)
    };
    let numbers =
        bytes.split_inclusive(|&byte| byte < 0x80).map(number).collect::<Option<Vec<_>>>()?;
    let (rows, []) = numbers.strip_prefix(&[before])?.as_chunks() else { return None };
    Some(
        rows.iter()
            .map(|&[checked_to, period, preperiod]| {
                ((period > 0).then(|| Period::new(preperiod, period)), checked_to)
            })
            .collect(),
    )
}
