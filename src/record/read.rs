//! A file of games, and what each says of its kind, its board and its rules.

use std::sync::Arc;

use super::{GAME_PROPERTY, Record, import, komi, sgf_number};
use crate::board::Color;
use crate::game::go::Rules;
use crate::game::{AnyGame, GameKind, Setting, Setup};
use crate::sgf::{Collection, NodeId, Property};
use crate::util::InputError;

/// The records of this release say `RU[Chinese]`, and mean [`Rules::Area`].
pub(super) const FIRST_RELEASE: &str = "gomaze:0.1.0";

/// One game of a file, not yet replayed.
pub(crate) struct Source {
    pub(super) tree: Arc<Collection>,
    pub(super) root: NodeId,
}

impl Source {
    /// Reads a file in any format, and chooses its first game.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        let tree = import::read(bytes).unwrap_or_else(|| Collection::read(bytes))?;
        Ok(Self {
            root: tree.roots[0],
            tree: Arc::new(tree),
        })
    }

    /// Whether the encoding of the file had to be worked out, so that saving it as UTF-8 could garble it.
    #[cfg(feature = "cli")]
    pub fn is_recoded(&self) -> bool {
        self.tree.is_recoded
    }

    pub fn game_count(&self) -> usize {
        self.tree.roots.len()
    }

    /// Chooses a game by its place in the file, from 1.
    pub fn choose(&mut self, index: usize) -> Result<(), InputError> {
        self.root = *self.tree.roots.get(index.wrapping_sub(1)).ok_or_else(|| {
            InputError::new(format!("there is no game {index}"))
                .remedy(format!("choose from 1 to {}", self.game_count()))
        })?;
        Ok(())
    }

    pub fn kind(&self) -> Result<GameKind, InputError> {
        let root = &self.tree[self.root];
        let Some(number) = root
            .get("GM")
            .filter(|number| !number.text().trim().is_empty())
        else {
            return Ok(GameKind::Go);
        };
        let is_named = |kind: &GameKind| match sgf_number(*kind) {
            0 => root
                .text(GAME_PROPERTY)
                .is_some_and(|name| name == kind.name()),
            known => number.text().trim().parse() == Ok(known),
        };
        GameKind::ALL.iter().copied().find(is_named).ok_or_else(|| {
            let error = self.tree.error(
                number,
                "this is a record of a game that gomaze does not know",
            );
            error.remedy(format!("it plays {}", GameKind::NAMES.join(", ")))
        })
    }

    /// Says where text was passed over between the nodes of the chosen game, if any was.
    pub fn stray_text_warning(&self) -> Option<String> {
        let warning = self.tree.stray_text_warning(self.root)?;
        Some(warning.to_string())
    }

    /// Replays the main line of the chosen game.
    pub fn record(&self) -> Result<Record, InputError> {
        self.replay(self.tree.main_line(self.root))
    }

    /// The game before any stone of the record's own is set up.
    pub(super) fn start(&self) -> Result<AnyGame, InputError> {
        let tree = &self.tree;
        let root = &tree[self.root];
        let size = tree.size(self.root)?;
        let kind = self.kind()?;
        let side = size.map_or(19, |size| size.height as u8);
        let mut setup = Setup {
            size: Some(side),
            rules: Some(self.rules()),
            ..Setup::default()
        };
        if kind.has(Setting::Komi) {
            setup.komi = Some(komi::read(tree, self.root)?.points);
        }
        let at_size = |cause: String| {
            root.get("SZ")
                .map_or(InputError::new(&cause), |size| tree.error(size, &cause))
        };
        let with_stones = Setup {
            handicap: self.implied_handicap(),
            ..setup.clone()
        };
        let mut game = kind
            .start(&with_stones)
            .or_else(|_| kind.start(&setup))
            .map_err(|why| at_size(why.to_string()))?;
        game.set_handicap(self.handicap().unwrap_or(0).into());
        match size {
            Some(size) if size != game.board_size() => Err(at_size(format!(
                "gomaze does not play {kind} on a {size} board"
            ))),
            _ => Ok(game),
        }
    }

    fn info(&self, name: &str) -> Option<&Property> {
        self.tree.game_info(self.root, name)
    }

    fn rules(&self) -> Rules {
        let is_first_release = self.tree[self.root]
            .text("AP")
            .is_some_and(|name| name == FIRST_RELEASE);
        match self
            .info("RU")
            .and_then(|rules| Rules::nearest_to(&rules.text()))
        {
            Some(Rules::Chinese) if is_first_release => Rules::Area,
            rules => rules.unwrap_or(Rules::Area),
        }
    }

    pub(super) fn handicap(&self) -> Option<u8> {
        stated_handicap(&self.tree, self.root)
    }

    /// The handicap of a record that places no stones for it, and in which Black does not move first.
    /// Such a record expects the stones on their usual points.
    fn implied_handicap(&self) -> Option<u8> {
        let nodes = self.tree.main_line(self.root).map(|node| &self.tree[node]);
        for node in nodes {
            let is_blacks_turn = node
                .text("PL")
                .is_some_and(|side| read_side(&side) == Some(Color::Black));
            if node.get("AB").is_some() || node.get("B").is_some() || is_blacks_turn {
                return None;
            } else if node.get("W").is_some() {
                break;
            }
        }
        self.handicap()
    }
}

pub(super) fn stated_handicap(tree: &Collection, root: NodeId) -> Option<u8> {
    let text = tree.game_info(root, "HA")?.text();
    text.trim().parse().ok().filter(|&stones| stones >= 2)
}

pub(super) fn read_side(text: &str) -> Option<Color> {
    match text.trim().to_uppercase().as_str() {
        "B" | "1" => Some(Color::Black),
        "W" | "2" => Some(Color::White),
        _ => None,
    }
}
