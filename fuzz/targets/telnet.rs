//! Any bytes from a client: no line holds a control character or passes the limit, and how the bytes are split
//! makes no difference.

#![no_main]
#![allow(dead_code)]

#[path = "../../crates/gateway/src/gmcp.rs"]
mod gmcp;
#[path = "../../crates/gateway/src/line.rs"]
mod line;
#[path = "../../crates/gateway/src/telnet/mod.rs"]
mod telnet;
#[path = "../../crates/gateway/src/wire.rs"]
mod wire;

use runehold_session::Abilities;
use wire::{Heard, Wire};

const LIMIT: usize = 64;

fn hear(bytes: &[u8], piece: usize, encoding: &'static encoding_rs::Encoding) -> (Vec<Heard>, Abilities, Vec<u8>) {
    let (mut telnet, mut abilities, mut heard) =
        (telnet::Telnet::new(LIMIT, encoding), Abilities::default(), Vec::new());
    for mut input in bytes.chunks(piece) {
        heard.extend(std::iter::from_fn(|| telnet.receive(&mut input, &mut abilities)));
    }
    telnet.send("é火ÿ");
    telnet.send_data("Char.Vitals", r#"{"hp":1}"#);
    telnet.mark_prompt();
    telnet.close();
    (heard, abilities, std::mem::take(telnet.output()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let encoding = [encoding_rs::UTF_8, encoding_rs::WINDOWS_1252, encoding_rs::GBK][usize::from(choice % 3)];
    let whole = hear(bytes, usize::MAX, encoding);
    assert_eq!(whole, hear(bytes, 1 + usize::from(choice / 32), encoding));
    for heard in whole.0 {
        if let Heard::Line(line) = heard {
            assert!(line.chars().count() <= LIMIT && !line.contains(char::is_control), "{line:?}");
        }
    }
});
