//! An HTTP answer, after which the connection closes.

use include_dir::{Dir, include_dir};
use std::io;
use std::rc::Rc;
use tokio::io::{AsyncWrite, AsyncWriteExt};

static CLIENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The page loads only its own files, and no script may turn text into HTML.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; \
    media-src 'self'; manifest-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";
const OTHER_POLICY: &str = "default-src 'none'; frame-ancestors 'none'; sandbox";
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub struct Response {
    status: &'static str,
    media_type: &'static str,
    /// Whole lines.
    pub extra_headers: &'static str,
    content: Content,
}

enum Content {
    Client(&'static [u8]),
    Text(Rc<str>),
}

impl Response {
    pub fn text(status: &'static str, text: impl Into<Rc<str>>) -> Self {
        Self { status, media_type: PLAIN_TEXT, extra_headers: "", content: Content::Text(text.into()) }
    }

    /// One of the web client's files.
    pub fn client_file(name: &str) -> Option<Self> {
        let content = Content::Client(CLIENT.get_file(name)?.contents());
        Some(Self { status: "200 OK", media_type: media_type(name), extra_headers: "", content })
    }

    /// A file from the world, which the page could not be made to run.
    pub fn published(name: &str, content: Rc<str>) -> Self {
        let media_type = Some(media_type(name)).filter(|sort| !sort.starts_with("text/")).unwrap_or(PLAIN_TEXT);
        Self { media_type, ..Self::text("200 OK", content) }
    }

    pub async fn write(&self, stream: &mut (impl AsyncWrite + Unpin), with_content: bool) -> io::Result<()> {
        let (content, policy) = match &self.content {
            Content::Client(bytes) => (*bytes, PAGE_POLICY),
            Content::Text(text) => (text.as_bytes(), OTHER_POLICY),
        };
        let Self { status, media_type, extra_headers, .. } = self;
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n{extra_headers}\
             Content-Security-Policy: {policy}\r\nX-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n\
             Cache-Control: no-cache\r\nConnection: close\r\n\r\n",
            content.len()
        );
        stream.write_all(head.as_bytes()).await?;
        stream.write_all(if with_content { content } else { &[] }).await?;
        stream.shutdown().await
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "txt" | "md" => PLAIN_TEXT,
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "xml" => "application/xml",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        "ogg" => "audio/ogg",
        "mp3" => "audio/mpeg",
        _ => "application/octet-stream",
    }
}
