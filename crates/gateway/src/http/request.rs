//! The head of an HTTP request. No request here has a body.

use super::response::Response;
use std::io;
use tokio::io::{AsyncRead, AsyncReadExt};

/// Room for the cookies of other sites on the same host.
const LONGEST_HEAD: u64 = 32 << 10;
const MOST_HEADERS: usize = 100;

pub struct Request {
    pub method: String,
    /// Without its query.
    pub path: String,
    headers: Vec<(String, String)>,
}

impl Request {
    /// Gives a request, or the refusal of one.
    pub async fn read(stream: impl AsyncRead + Unpin) -> io::Result<Result<Self, Response>> {
        let (mut stream, mut head) = (stream.take(LONGEST_HEAD), Vec::with_capacity(1024));
        loop {
            let before = head.len();
            if stream.read_buf(&mut head).await? == 0 {
                let refusal = Response::text("431 Request Header Fields Too Large", "The request is too long.\n");
                return if stream.limit() == 0 { Ok(Err(refusal)) } else { Err(io::ErrorKind::UnexpectedEof.into()) };
            }
            if before > 0 && !head[before..].contains(&b'\n') {
                continue;
            }
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut parsed = httparse::Request::new(&mut headers);
            match parsed.parse(&head) {
                Ok(httparse::Status::Partial) => {}
                Ok(httparse::Status::Complete(_)) => return Ok(Ok(Self::from(parsed))),
                Err(_) => return Ok(Err(Response::text("400 Bad Request", "This is the web port. Use a browser.\n"))),
            }
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The items of a header that is a list, from all its lines.
    pub fn list(&self, name: &str) -> impl DoubleEndedIterator<Item = &str> {
        let lines = self.headers.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(name));
        lines.flat_map(|(_, value)| value.split(',')).map(str::trim).filter(|item| !item.is_empty())
    }
}

impl From<httparse::Request<'_, '_>> for Request {
    fn from(parsed: httparse::Request) -> Self {
        let owned = |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
        Self {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.and_then(|target| target.split('?').next()).unwrap_or_default().into(),
            headers: parsed.headers.iter().map(owned).collect(),
        }
    }
}
