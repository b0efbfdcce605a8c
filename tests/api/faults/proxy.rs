//! A TCP proxy on loopback that misbehaves on request.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex, Weak};
use std::thread;

use socket2::Socket;

#[derive(Clone)]
pub enum Upstream {
    Tcp(String),
    Unix(PathBuf),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Pass,
    /// Passes on a request, or every other time half of one, and hangs up.
    Cancel,
    /// Hangs up instead of passing on a reply.
    LoseReplies,
    /// A connection that is used now stays open, and never carries anything again.
    Hang,
}

pub struct Proxy {
    pub port: u16,
    shared: Arc<Shared>,
}

struct Shared {
    upstream: Mutex<Upstream>,
    mode: Mutex<Mode>,
    links: Mutex<Vec<Weak<Link>>>,
    hits: AtomicU32,
}

struct Link {
    client: Socket,
    server: Socket,
}

impl Proxy {
    pub fn start(upstream: Upstream) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let (upstream, mode) = (Mutex::new(upstream), Mutex::new(Mode::Pass));
        let shared = Arc::new(Shared { upstream, mode, links: Mutex::default(), hits: 0.into() });
        let weak = Arc::downgrade(&shared);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Some(shared) = weak.upgrade() else { return };
                // When the upstream is down, the client is hung up on.
                let _ = shared.join(client);
            }
        });
        Self { port, shared }
    }

    pub fn point_at(&self, upstream: Upstream) {
        *self.shared.upstream.lock().unwrap() = upstream;
    }

    pub fn set(&self, mode: Mode) {
        *self.shared.mode.lock().unwrap() = mode;
    }

    /// How many messages a mode has spoilt.
    pub fn hits(&self) -> u32 {
        self.shared.hits.load(SeqCst)
    }

    pub fn cut(&self) {
        let mut links = self.shared.links.lock().unwrap();
        links.drain(..).filter_map(|link| link.upgrade()).for_each(|link| link.cut());
    }
}

impl Shared {
    fn join(self: Arc<Self>, client: TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let upstream = self.upstream.lock().unwrap().clone();
        let server = match upstream {
            Upstream::Tcp(address) => TcpStream::connect(address)?.into(),
            Upstream::Unix(path) => UnixStream::connect(path)?.into(),
        };
        let link = Arc::new(Link { client: client.into(), server });
        self.links.lock().unwrap().push(Arc::downgrade(&link));
        for is_request in [true, false] {
            let (shared, link) = (self.clone(), link.clone());
            thread::spawn(move || {
                let _ = shared.carry(&link, is_request);
                link.cut();
            });
        }
        Ok(())
    }

    fn carry(&self, Link { client, server }: &Link, is_request: bool) -> io::Result<()> {
        let (mut from, mut to) = if is_request { (client, server) } else { (server, client) };
        let mut buffer = vec![0; 1 << 16];
        loop {
            let length = from.read(&mut buffer)?;
            let mode = *self.mode.lock().unwrap();
            match (mode, is_request) {
                _ if length == 0 => return Ok(()),
                (Mode::Cancel, true) => {
                    // A request's head may arrive ahead of its body.
                    if buffer[..length].ends_with(b"\r\n\r\n") {
                        to.write_all(&buffer[..length])?;
                        continue;
                    }
                    let is_whole = self.hits.fetch_add(1, SeqCst).is_multiple_of(2);
                    return to.write_all(&buffer[..if is_whole { length } else { length / 2 }]);
                }
                (Mode::LoseReplies, false) => {
                    self.hits.fetch_add(1, SeqCst);
                    return Ok(());
                }
                (Mode::Hang, _) => return io::copy(&mut from, &mut io::sink()).map(drop),
                _ => to.write_all(&buffer[..length])?,
            }
        }
    }
}

impl Link {
    fn cut(&self) {
        for socket in [&self.client, &self.server] {
            // It may be cut already.
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}
