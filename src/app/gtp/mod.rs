//! The Go Text Protocol (GTP), version 2. The server lets other programs use our engines, and the
//! client lets us use an outside engine as an agent.

mod analysis;
mod client;
mod clock;
mod process;
mod request;
mod server;

pub(crate) use client::OutsideEngine;
pub(crate) use request::Request;
pub(crate) use server::Server;
