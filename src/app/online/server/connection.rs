//! One client's socket. It has a thread each way, so a client that is slow to read or write holds
//! up only itself.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::{Duration, Instant};

use super::{ClientId, Input};
use crate::app::online::lines::{MAX_LINE_BYTES, lines};

const MAX_QUEUED_BYTES: usize = 256 << 10;
/// A client that takes nothing for this long is gone.
const WRITE_TIME: Duration = Duration::from_secs(10);

/// Allows so many things a second, and a second's worth at once.
pub(super) struct Rate {
    per_second: u32,
    /// When what has been allowed so far would have been done at the steady rate.
    busy_until: Instant,
}

impl Rate {
    pub fn new(per_second: u32) -> Self {
        Self {
            per_second,
            busy_until: Instant::now(),
        }
    }

    /// Counts one more, if it is within the rate.
    pub fn allows(&mut self) -> bool {
        let (now, second) = (Instant::now(), Duration::from_secs(1));
        let is_allowed = self.busy_until < now + second;
        if is_allowed {
            self.busy_until = self.busy_until.max(now) + second / self.per_second;
        }
        is_allowed
    }
}

/// Dropping it closes the socket, once what is queued has gone out.
pub(super) struct Connection {
    stream: Arc<TcpStream>,
    outgoing: Sender<String>,
    queued: Arc<AtomicUsize>,
}

impl Connection {
    const LINES_PER_SECOND: u32 = 1000;

    pub fn open(stream: TcpStream, id: ClientId, inbox: SyncSender<Input>) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_TIME))?;
        let (stream, queued, (outgoing, to_write)) = (
            Arc::new(stream),
            Arc::<AtomicUsize>::default(),
            mpsc::channel::<String>(),
        );
        let (reader, writer, written) = (stream.clone(), stream.clone(), queued.clone());
        std::thread::Builder::new().spawn(move || {
            let _ = to_write.iter().try_for_each(|line| {
                written.fetch_sub(line.len(), Ordering::Relaxed);
                (&*writer).write_all(line.as_bytes())
            });
            let _ = writer.shutdown(Shutdown::Both);
        })?;
        std::thread::Builder::new().spawn(move || {
            let mut rate = Rate::new(Self::LINES_PER_SECOND);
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

    /// Queues a line. A client with too much unread is cut off, which its reader then reports.
    pub fn send(&self, line: &str) {
        let line = format!("{line}\r\n");
        if self.queued.fetch_add(line.len(), Ordering::Relaxed) > MAX_QUEUED_BYTES
            || self.outgoing.send(line).is_err()
        {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}
