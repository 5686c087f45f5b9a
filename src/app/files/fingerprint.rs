//! A hash of a file's contents, which shows whether the file has changed.

use std::fmt;
use std::hash::Hasher;
use std::io::{self, Read};

use siphasher::sip::SipHasher13;

/// SipHash-1-3 of the contents, with a key of zero.
///
/// Fingerprints are stored between runs, so the algorithm must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self::of_stream(bytes).expect("reading a slice cannot fail")
    }

    pub(super) fn of_stream(mut stream: impl Read) -> io::Result<Self> {
        const BLOCK: u64 = 1 << 16;
        let mut hasher = SipHasher13::new();
        let mut block = Vec::new();
        while stream.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
            hasher.write(&block);
            block.clear();
        }
        Ok(Self(hasher.finish()))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_the_one_that_release_0_2_stored() {
        let map = b"type octile\nheight 3\nwidth 3\nmap\n...\n.@@\n...\n";
        assert_eq!(Fingerprint::of(map).to_string(), "dfc922364ff34f33");
    }
}
