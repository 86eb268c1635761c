//! Taking messages that a browser's extension posts to this machine.
//!
//! Any web page can post to a port here too. A browser says which page a request is from, and lets none send JSON to
//! another site without asking first. So a request is refused if it has a page's origin, another type, or another host.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::core::base::text::units::{MB, show_limit};

/// The most bytes of a message, and of the headers before it.
const MAX_BODY: u64 = 8 * MB;
const MAX_HEAD: usize = 16 << 10;
const MOST_HEADERS: usize = 64;

/// How long a sender may take over its whole request. No other is served meanwhile.
const PATIENCE: Duration = Duration::from_secs(3);

const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
const OWN_HOSTS: [&str; 2] = ["localhost", "127.0.0.1"];

/// A port on the loopback address.
pub struct Inbox(TcpListener);

struct Request {
    stream: TcpStream,
    bytes: Vec<u8>,
    deadline: Instant,
}

impl Inbox {
    /// With a `port` of 0, the system picks one.
    pub fn open(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        Ok(Self(listener.with_context(|| format!("cannot listen on port {port} (--port names another)"))?))
    }

    pub fn port(&self) -> Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// Waits for a request, and gives what `read` makes of its message. The inner error is why that was refused.
    pub fn next<T>(&self, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<Result<T>> {
        let (stream, _) = self.0.accept().context("cannot take a connection")?;
        let mut request = Request { stream, bytes: Vec::new(), deadline: Instant::now() + PATIENCE };
        let result = request.message().and_then(read);
        let status = if result.is_ok() { "200 OK" } else { "400 Bad Request" };
        // The sender may have gone, and the message counts all the same.
        let _ = write!(request.stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        Ok(result)
    }
}

impl Request {
    fn read_more(&mut self) -> Result<()> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        let mut block = [0; MAX_HEAD];
        let read = self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut block));
        let length = read.ok().filter(|&length| length > 0).context("it was not sent whole in time")?;
        self.bytes.extend_from_slice(&block[..length]);
        Ok(())
    }

    fn message(&mut self) -> Result<&[u8]> {
        let place = loop {
            self.read_more()?;
            if let Some(place) = place_of_message(&self.bytes)? {
                break place;
            }
        };
        while self.bytes.len() < place.end {
            self.read_more()?;
        }
        Ok(&self.bytes[place])
    }
}

/// Where the message lies in a request that starts with these `bytes`. Nothing, if its headers are not whole yet.
pub fn place_of_message(bytes: &[u8]) -> Result<Option<Range<usize>>> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut head = httparse::Request::new(&mut headers);
    if let httparse::Status::Complete(start) = head.parse(bytes).context("it is not HTTP")? {
        return Ok(Some(start..start + length_of_message(&head)?));
    }
    ensure!(bytes.len() < MAX_HEAD, "its headers are too long");
    Ok(None)
}

/// The length of the message that follows `head`, unless that is to be refused.
fn length_of_message(head: &httparse::Request) -> Result<usize> {
    let values = |name: &'static str| {
        let named = head.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
    };
    let is_of_an_extension = |origin: String| EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme));
    let is_own = |host: String| OWN_HOSTS.contains(&host.split(':').next().unwrap_or_default());
    ensure!(values("origin").all(is_of_an_extension) && values("host").all(is_own), "it comes from a web page");
    let is_json = values("content-type").any(|kind| kind.split(';').next() == Some("application/json"));
    ensure!(head.method == Some("POST") && is_json, "it is no POST of JSON");
    match values("content-length").next().and_then(|length| length.parse::<u64>().ok()) {
        Some(length) if length <= MAX_BODY => Ok(length as usize),
        Some(_) => bail!("it is over the limit of {}", show_limit(MAX_BODY)),
        None => bail!("it does not give its length"),
    }
}
