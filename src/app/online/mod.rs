//! The line protocol of the Hanze Strategic Game Server: a client and a server.

mod archive;
mod client;
mod lines;
mod protocol;
mod server;

pub(crate) use archive::Archive;
pub(crate) use client::{Client, ClientConfig, Ending, Matchmaking, Notice};
#[cfg(fuzzing)]
pub(crate) use protocol::Event;
pub(crate) use protocol::{check_name, game_named, wire_name};
pub(crate) use server::{OperatorCommand, Report, Server, ServerConfig};
