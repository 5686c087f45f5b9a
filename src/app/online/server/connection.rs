//! One client's socket. One thread reads it and another writes it, so a slow client delays nobody
//! else.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::{Duration, Instant};

use super::{ClientId, Input};
use crate::app::online::lines::{MAX_LINE_BYTES, lines};

const MAX_QUEUED_BYTES: usize = 256 << 10;
/// A client that reads nothing for this long is disconnected.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

/// Allows `per_second` actions a second on average, and a burst of that many at once.
pub(super) struct RateLimiter {
    per_second: u32,
    /// The time at which the actions so far would end, if they had come at the steady rate.
    busy_until: Instant,
}

impl RateLimiter {
    pub fn new(per_second: u32) -> Self {
        Self {
            per_second,
            busy_until: Instant::now(),
        }
    }

    /// Returns whether one more action is allowed now, and counts it if so.
    pub fn allows(&mut self) -> bool {
        let now = Instant::now();
        let second = Duration::from_secs(1);
        let is_allowed = self.busy_until < now + second;
        if is_allowed {
            self.busy_until = self.busy_until.max(now) + second / self.per_second;
        }
        is_allowed
    }
}

/// Dropping a connection closes its socket, after the queued lines have been sent.
pub(super) struct Connection {
    stream: Arc<TcpStream>,
    outgoing: Sender<String>,
    queued: Arc<AtomicUsize>,
}

impl Connection {
    const MAX_LINES_PER_SECOND: u32 = 1000;

    pub fn open(stream: TcpStream, id: ClientId, inbox: SyncSender<Input>) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        let stream = Arc::new(stream);
        let queued = Arc::<AtomicUsize>::default();
        let (outgoing, to_write) = mpsc::channel::<String>();
        let reader = stream.clone();
        let writer = stream.clone();
        let written = queued.clone();
        std::thread::Builder::new().spawn(move || {
            let _ = to_write.iter().try_for_each(|line| {
                written.fetch_sub(line.len(), Ordering::Relaxed);
                (&*writer).write_all(line.as_bytes())
            });
            let _ = writer.shutdown(Shutdown::Both);
        })?;
        std::thread::Builder::new().spawn(move || {
            let mut rate = RateLimiter::new(Self::MAX_LINES_PER_SECOND);
            for line in lines(&*reader, MAX_LINE_BYTES) {
                while !rate.allows() {
                    std::thread::sleep(Duration::from_millis(5));
                }
                let Ok(line) = line else {
                    return drop(inbox.send(Input::TooLong(id)));
                };
                if !line.is_empty() {
                    let _ = inbox.send(Input::Line(id, line));
                }
            }
            let _ = inbox.send(Input::Closed(id));
        })?;
        Ok(Self {
            stream,
            outgoing,
            queued,
        })
    }

    /// Queues a line. A client with too much unread output is disconnected, and the reading thread
    /// then reports that.
    pub fn send(&self, line: &str) {
        let line = format!("{line}\r\n");
        if self.queued.fetch_add(line.len(), Ordering::Relaxed) > MAX_QUEUED_BYTES
            || self.outgoing.send(line).is_err()
        {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}
