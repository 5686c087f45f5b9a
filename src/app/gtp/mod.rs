//! GTP 2 on both sides: our engines served, and an outside engine as an agent.

mod analysis;
mod client;
mod process;
mod request;
mod server;

pub(crate) use client::OutsideEngine;
pub(crate) use request::Request;
pub(crate) use server::Server;
