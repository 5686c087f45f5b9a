//! Go's sets of rules, and the ways in which they differ.

use crate::util::named_enum;

named_enum! {
    /// A set of rules. Suicide is illegal in all of them.
    #[non_exhaustive]
    pub enum Rules as "set of rules" {
        /// Area scoring: stones and territory both count. No position may repeat, and White gets no
        /// points for handicap stones.
        Area = "area",
        /// The same as `Area`, but White gets a point for each handicap stone.
        Chinese = "chinese",
        /// Territory scoring: territory and prisoners count, but there is no territory in a seki.
        /// The only repetition that is forbidden is to retake a ko at once.
        Japanese = "japanese",
        /// Area scoring, and White gets a point for each handicap stone after the first. No position
        /// may repeat with the same side to play.
        Aga = "aga",
    }
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ko {
    /// Simple ko: a ko may not be retaken at once.
    Simple,
    /// Positional superko: no position may repeat.
    Positional,
    /// Situational superko: no position may repeat with the same side to play.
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

    /// Whether the rules use territory scoring. Dead stones are then taken off by agreement at the
    /// end, since playing moves to capture them would cost points.
    pub(crate) fn counts_territory(self) -> bool {
        self == Self::Japanese
    }

    /// The points that White gets because each of Black's handicap stones also counts as area.
    pub(super) fn handicap_points(self, stones: u16) -> u16 {
        match self {
            Self::Chinese => stones,
            Self::Aga => stones.saturating_sub(1),
            Self::Area | Self::Japanese => 0,
        }
    }

    /// The name for SGF's `RU` property. Other programs know our `Area` rules as Tromp-Taylor.
    pub(crate) fn record_name(self) -> &'static str {
        ["Tromp-Taylor", "Chinese", "Japanese", "AGA"][self as usize]
    }

    /// Reads the name of the rules in a record or from a server, and returns the most similar set.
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
        if let Some(options) = KataGoRules::read(text) {
            return Some(options.nearest());
        }
        let rules_of_word = |word: &str| {
            // A two-letter code must be the whole word. A longer spelling may be just its start.
            let matches_word = |start: &&str| {
                if start.len() > 2 {
                    word.starts_with(start)
                } else {
                    word == *start
                }
            };
            SPELLINGS
                .iter()
                .find(|(_, starts)| starts.iter().any(matches_word))
                .map(|&(rules, _)| rules)
        };
        text.to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .find_map(rules_of_word)
    }

    /// Whether the text gives KataGo's options, in a mix that none of our sets counts exactly.
    #[cfg(feature = "cli")]
    pub(crate) fn cannot_count_exactly(text: &str) -> bool {
        KataGoRules::read(text).is_some_and(|options| {
            let differences: &[&str] = if options.nearest().counts_territory() {
                &["taxall", "taxnone", "whbn"]
            } else {
                &["taxall", "taxseki", "button1", "buttontrue"]
            };
            differences.iter().any(|option| options.has(option))
        })
    }
}

/// Rules that KataGo spells out option by option, as `koSIMPLEscoreTERRITORYtaxSEKIsui0` or in JSON.
/// The text is kept in small letters, without punctuation, and with the short names of the options.
struct KataGoRules(String);

impl KataGoRules {
    fn read(text: &str) -> Option<Self> {
        let text = text
            .to_ascii_lowercase()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "")
            .replace("scoring", "score")
            .replace("whitehandicapbonus", "whb");
        Some(Self(text)).filter(|options| options.has("scorearea") || options.has("scoreterritory"))
    }

    fn has(&self, option: &str) -> bool {
        self.0.contains(option)
    }

    /// Chooses by what decides the count: the scoring, and White's handicap bonus (`whb`) of N − 1,
    /// N or 0 points. A record is replayed whatever its rule of ko.
    fn nearest(&self) -> Rules {
        if self.has("scoreterritory") {
            Rules::Japanese
        } else if self.has("whbn1") {
            Rules::Aga
        } else if self.has("whbn") {
            Rules::Chinese
        } else {
            Rules::Area
        }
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
