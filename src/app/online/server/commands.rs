//! The commands that a client can send. The error messages are those of the original server.

use std::time::Duration;

use super::lobby::{Challenge, Lobby};
use super::{ClientId, Report};
use crate::app::online::protocol::{self, GAMES, sanitized, write_event, write_list};
use crate::app::online::{check_name, wire_name};
use crate::game::GameKind;

/// The result of a command's handler. An error holds the text to send after `ERR`. A handler that
/// succeeds has sent its own `OK`.
type Handled = Result<(), String>;

const BAD_ARGUMENTS: &str = "Illegal argument(s) for command";
const MAX_MESSAGE_CHARS: usize = 140;
const HELP: [(&str, &str); 10] = [
    ("login", "login <name>"),
    ("logout", "logout, exit, quit, disconnect or bye"),
    ("get", "get <gamelist | playerlist>"),
    ("subscribe", "subscribe <game>"),
    ("unsubscribe", "unsubscribe"),
    (
        "challenge",
        "challenge \"<player>\" \"<game>\" [seconds], or challenge accept <number>",
    ),
    ("move", "move <cell>"),
    ("forfeit", "forfeit"),
    ("message", "message \"<player>\" <text>"),
    ("help", "help [command]"),
];

fn game(name: &str) -> Result<GameKind, String> {
    GAMES
        .iter()
        .find(|game| game.0 == name)
        .map(|game| game.1)
        .ok_or_else(|| format!("Unknown game: '{}'", sanitized(name)))
}

/// Splits `"word" rest` into the word and the rest.
fn quoted(text: &str) -> Result<(&str, &str), String> {
    let split = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    split
        .map(|(word, rest)| (word, rest.trim()))
        .ok_or_else(|| BAD_ARGUMENTS.to_owned())
}

fn require(holds: bool, otherwise: &str) -> Handled {
    if holds {
        Ok(())
    } else {
        Err(otherwise.to_owned())
    }
}

impl Lobby {
    pub(super) fn command(&mut self, id: ClientId, line: &str) {
        let (word, argument) = line
            .split_once(' ')
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let Some(is_logged_in) = self.clients.get(&id).map(|client| client.name.is_some()) else {
            return;
        };
        let handled = match word.to_lowercase().as_str() {
            "login" => self.login(id, argument),
            "logout" | "exit" | "quit" | "disconnect" | "bye" => return self.leave(id),
            "get" => self.get(id, argument),
            "forfeit" => self.forfeit(id),
            "help" => self.help(id, argument),
            "subscribe" | "unsubscribe" | "challenge" | "move" | "message" | "msg"
                if !is_logged_in =>
            {
                Err("Not logged in".to_owned())
            }
            "subscribe" => require(!argument.is_empty(), "No game name entered")
                .and(game(argument))
                .map(|game| self.subscribe(id, Some(game))),
            "unsubscribe" => return self.subscribe(id, None),
            "challenge" => self.challenge(id, argument),
            "move" => require(!argument.is_empty(), "No move entered")
                .and_then(|()| self.play(id, argument)),
            "message" | "msg" => self.message(id, argument),
            _ => Err(format!("Unsupported command: '{}'", sanitized(word))),
        };
        handled.unwrap_or_else(|why| self.send(id, &format!("ERR {why}")));
    }

    fn player(&self, name: &str) -> Result<ClientId, String> {
        let found = self.players().find(|&(_, known)| known == name);
        found
            .map(|(id, _)| id)
            .ok_or_else(|| format!("Unknown player: '{}'", sanitized(name)))
    }

    /// Keeps one client from filling another's queue with challenges or messages.
    fn check_message_rate(&mut self, id: ClientId) -> Handled {
        require(
            self.clients
                .get_mut(&id)
                .is_some_and(|client| client.message_limiter.allows()),
            "Too many challenges or messages",
        )
    }

    fn login(&mut self, id: ClientId, name: &str) -> Handled {
        require(!name.is_empty(), "No name entered")?;
        require(
            self.tournament.is_none(),
            "Tournament in progress, login disabled",
        )?;
        require(self.clients[&id].name.is_none(), "Already logged in")?;
        require(self.player(name).is_err(), "Duplicate name exists")?;
        let name = check_name(name).map_err(|why| format!("Invalid name: {why}"))?;
        self.report(Report::Joined(name.clone()));
        self.clients
            .entry(id)
            .and_modify(|client| client.name = Some(name));
        self.send(id, "OK");
        Ok(())
    }

    fn get(&self, id: ClientId, what: &str) -> Handled {
        let list = match what.to_lowercase().as_str() {
            "gamelist" => write_list("GAMELIST", GAMES.iter().map(|game| game.0)),
            "playerlist" => write_list("PLAYERLIST", self.players().map(|(_, name)| name)),
            _ => return Err(format!("Unknown GET argument: '{}'", sanitized(what))),
        };
        ["OK", &list].iter().for_each(|line| self.send(id, line));
        Ok(())
    }

    fn help(&self, id: ClientId, command: &str) -> Handled {
        let topics: Vec<_> = HELP
            .iter()
            .filter(|topic| command.is_empty() || topic.0.eq_ignore_ascii_case(command))
            .collect();
        require(
            !topics.is_empty(),
            &format!("Unknown command '{}'.", sanitized(command)),
        )?;
        self.send(id, "OK");
        topics
            .iter()
            .for_each(|topic| self.send(id, &format!("SVR HELP {}", topic.1)));
        Ok(())
    }

    fn subscribe(&mut self, id: ClientId, game: Option<GameKind>) {
        self.clients
            .entry(id)
            .and_modify(|client| client.subscription = game);
        self.send(id, "OK");
    }

    fn challenge(&mut self, id: ClientId, argument: &str) -> Handled {
        require(!argument.is_empty(), "No player name or game name entered")?;
        require(
            self.tournament.is_none() && !self.is_for_one_tournament,
            "Tournament in progress",
        )?;
        require(self.is_idle(id), "Currently in match")?;
        if let Some((_, number)) = argument
            .split_once(' ')
            .filter(|(word, _)| word.eq_ignore_ascii_case("accept"))
        {
            return self.accept(id, number.trim().parse().or(Err(BAD_ARGUMENTS))?);
        }
        let (name, rest) = quoted(argument)?;
        let (game_name, seconds) = quoted(rest)?;
        let seconds = (!seconds.is_empty()).then(|| {
            seconds
                .parse::<u16>()
                .ok()
                .filter(|&seconds| seconds > 0)
                .ok_or(BAD_ARGUMENTS)
        });
        let turn_time = seconds
            .transpose()?
            .map_or(self.config.turn_time, |seconds| {
                Duration::from_secs(seconds.into())
            });
        let target = self.player(name)?;
        let game = game(game_name)?;
        require(target != id, "Cannot challenge self")?;
        self.check_message_rate(id)?;

        self.send(id, "OK");
        self.withdraw_challenge(id);
        let challenge = Challenge {
            number: self.challenges_made,
            target,
            game,
            turn_time,
        };
        self.challenges_made += 1;
        self.announce(id, &challenge);
        self.clients
            .entry(id)
            .and_modify(|client| client.challenge = Some(challenge));
        Ok(())
    }

    pub(super) fn announce(&self, challenger: ClientId, challenge: &Challenge) {
        let name = self.name(challenger);
        let game = wire_name(challenge.game).unwrap_or_default();
        let seconds = challenge.turn_time.as_secs().max(1);
        let fields: [(_, &dyn std::fmt::Display); 4] = [
            ("CHALLENGER", &name),
            ("CHALLENGENUMBER", &challenge.number),
            ("GAMETYPE", &game),
            ("TURNTIME", &seconds),
        ];
        self.send(
            challenge.target,
            &protocol::write_event("GAME CHALLENGE", &fields),
        );
    }

    fn accept(&mut self, id: ClientId, number: u64) -> Handled {
        let is_meant =
            |challenge: &mut Challenge| challenge.number == number && challenge.target == id;
        let found = self
            .clients
            .iter_mut()
            .find_map(|(&from, client)| Some((from, client.challenge.take_if(is_meant)?)));
        let (challenger, challenge) =
            found.ok_or_else(|| format!("Invalid challenge number '{number}'"))?;
        self.send(id, "OK");
        self.begin([challenger, id], challenge.game, challenge.turn_time);
        Ok(())
    }

    fn message(&mut self, id: ClientId, argument: &str) -> Handled {
        let (name, text) = quoted(argument)?;
        require(!text.is_empty(), "The message should not be empty")?;
        require(
            text.chars().count() <= MAX_MESSAGE_CHARS,
            "Messages should not contain more than 140 characters",
        )?;
        let target = self.player(name)?;
        require(
            target != id,
            &format!("It is pointless to send a message to yourself {name}"),
        )?;
        self.check_message_rate(id)?;
        self.send(id, "OK");
        self.send(
            target,
            &write_event(
                "MESSAGE",
                &[("PLAYERNAME", &self.name(id)), ("MESSAGE", &text)],
            ),
        );
        Ok(())
    }
}
