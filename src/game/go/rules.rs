//! The sets of rules, and all that differs between them.

use crate::util::named_enum;

named_enum! {
    /// A set of rules. None allows suicide.
    #[non_exhaustive]
    pub enum Rules as "set of rules" {
        /// Stones and territory count, no position may repeat, and a handicap is not made up for.
        Area = "area",
        /// The same, but White gets a point for each handicap stone.
        Chinese = "chinese",
        /// Territory and prisoners count, but no territory in a seki. Only a ko may not be retaken.
        Japanese = "japanese",
        /// By area, with a point for each handicap stone after the first. No position may repeat
        /// with the same side to play.
        Aga = "aga",
    }
}

/// Which repetitions are barred.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ko {
    Simple,
    Positional,
    Situational,
}

impl Rules {
    pub(super) fn ko(self) -> Ko {
        match self {
            Self::Area | Self::Chinese => Ko::Positional,
            Self::Japanese => Ko::Simple,
            Self::Aga => Ko::Situational,
        }
    }

    /// Whether dead stones are taken off at the end, since capturing them would cost points.
    pub(crate) fn counts_territory(self) -> bool {
        self == Self::Japanese
    }

    /// What White is given, since each handicap stone is a point of area too.
    pub(super) fn handicap_points(self, stones: u16) -> u16 {
        match self {
            Self::Chinese => stones,
            Self::Aga => stones.saturating_sub(1),
            Self::Area | Self::Japanese => 0,
        }
    }

    /// As SGF's `RU` has them. The name that other programs know for ours is Tromp and Taylor's.
    pub(crate) fn record_name(self) -> &'static str {
        ["Tromp-Taylor", "Chinese", "Japanese", "AGA"][self as usize]
    }

    /// The nearest of ours to the rules that a record or a server names.
    pub(crate) fn nearest_to(text: &str) -> Option<Self> {
        const SPELLINGS: [(Rules, &[&str]); 4] = [
            (
                Rules::Japanese,
                &[
                    "jap",
                    "jp",
                    "jpn",
                    "ja",
                    "nihon",
                    "kor",
                    "kr",
                    "ko",
                    "territory",
                    "日",
                    "韩",
                    "韓",
                    "한국",
                    "일본",
                ],
            ),
            (
                Rules::Chinese,
                &[
                    "chin", "cn", "chn", "zh", "ing", "goe", "中", "应", "應", "중국",
                ],
            ),
            (
                Rules::Aga,
                &["aga", "american", "bga", "british", "french", "ffg"],
            ),
            (
                Rules::Area,
                &["area", "tromp", "tt", "nz", "zealand", "newzealand"],
            ),
        ];
        let of_word = |word: &str| {
            // Two letters are a code, and more may be the beginning of a word.
            let spells = |start: &&str| {
                if start.len() > 2 {
                    word.starts_with(start)
                } else {
                    word == *start
                }
            };
            SPELLINGS
                .iter()
                .find(|(_, starts)| starts.iter().any(spells))
                .map(|&(rules, _)| rules)
        };
        text.to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .find_map(of_word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_spell_the_rules_in_many_ways() {
        let spellings = [
            (
                Rules::Japanese,
                &[
                    "JAPANESE",
                    "Korean",
                    "jp",
                    "jpn",
                    "JPN",
                    "Japan rules",
                    "日本",
                    "韩国规则",
                    "Tang (Japanese + group tax)",
                ][..],
            ),
            (
                Rules::Chinese,
                &["chinese-ogs", "Old Chinese", "cn", "中国", "GOE"],
            ),
            (Rules::Aga, &["AGA (Area)", "bga"]),
            (
                Rules::Area,
                &["NZ", "New Zealand", "new_zealand", "tromp taylor"],
            ),
        ];
        for (rules, texts) in spellings {
            for text in texts.iter().chain([&rules.record_name(), &rules.name()]) {
                assert_eq!(Rules::nearest_to(text), Some(rules), "{text}");
            }
        }
        assert_eq!(
            ["", "stone scoring", "komi"].map(Rules::nearest_to),
            [None; 3]
        );
    }
}
