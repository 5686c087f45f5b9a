//! Choices that people spell by name: algorithms, heuristics, games and so on.

/// A word that names none of the choices on offer. Its message lists the ones that are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {what} named {name:?}; choose from {}", choices.join(", "))]
pub struct UnknownName {
    what: &'static str,
    name: String,
    choices: Vec<&'static str>,
}

impl UnknownName {
    pub(crate) fn new(what: &'static str, name: &str, choices: &[&'static str]) -> Self {
        Self {
            what,
            name: name.to_owned(),
            choices: choices.to_vec(),
        }
    }
}

/// Declares an enum whose variants print and parse as the given names.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $type:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        #[allow(dead_code, reason = "not every enum needs both lists")]
        impl $type {
            /// Every choice, in the order in which they are listed to people.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub(crate) const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name on the command line and in JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::util::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let named = |choice: &Self| choice.name().eq_ignore_ascii_case(text.trim());
                let unknown = || $crate::util::UnknownName::new($what, text, Self::NAMES);
                Self::ALL.iter().copied().find(named).ok_or_else(unknown)
            }
        }
    };
}
pub(crate) use named_enum;
