//! The match protocol, on loopback sockets that the tests open themselves.

mod client;
mod server;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

/// One end of a connection, spoken by hand.
struct Peer(BufReader<TcpStream>);

impl Peer {
    fn new(stream: TcpStream) -> Self {
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    fn send(&mut self, lines: &str) {
        self.0
            .get_mut()
            .write_all(format!("{lines}\r\n").as_bytes())
            .unwrap();
    }

    /// The next line; empty once the connection has closed.
    #[track_caller]
    fn next(&mut self) -> String {
        let mut line = String::new();
        match self.0.read_line(&mut line) {
            Err(error) if error.kind() != std::io::ErrorKind::ConnectionReset => panic!("{error}"),
            _ => line.trim_end().to_owned(),
        }
    }

    /// Skips to a line that starts this way.
    #[track_caller]
    fn until(&mut self, start: &str) -> String {
        let mut lines = std::iter::from_fn(|| Some(self.next()).filter(|line| !line.is_empty()));
        lines
            .find(|line| line.starts_with(start))
            .unwrap_or_else(|| panic!("closed before {start}"))
    }

    #[track_caller]
    fn ask(&mut self, command: &str) -> String {
        self.send(command);
        self.next()
    }
}
