//! The link's framing.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold_session::{Decoder, Encoder, LinkError, MAX_MESSAGE, SessionId, ToWorld, VERSION};

fn line(text: &str) -> ToWorld {
    ToWorld::Line { session: SessionId(7), text: text.into() }
}

fn decode(decoder: &mut Decoder<ToWorld>, mut bytes: &[u8]) -> Result<Vec<ToWorld>, LinkError> {
    let mut messages = Vec::new();
    while decoder.read_from(&mut bytes).unwrap() > 0 {
        while let Some(message) = decoder.pop()? {
            messages.push(message);
        }
    }
    Ok(messages)
}

fn preamble(version: u32) -> Vec<u8> {
    [&b"RUNEHOLD"[..], &version.to_le_bytes()].concat()
}

#[test]
fn the_preamble_is_fixed() {
    assert_eq!(Encoder::<ToWorld>::new().pending(), preamble(VERSION));
}

#[test]
fn other_versions_and_programs_are_refused() {
    let theirs = VERSION + 1;
    assert_eq!(decode(&mut Decoder::new(), &preamble(theirs)), Err(LinkError::Version { theirs }));
    assert_eq!(decode(&mut Decoder::new(), b"Usage: other"), Err(LinkError::Stranger));
}

#[test]
fn an_oversized_batch_is_refused_by_its_length() {
    let bytes = [preamble(VERSION), vec![255; 4]].concat();
    assert_eq!(decode(&mut Decoder::new(), &bytes), Err(LinkError::TooLarge { size: u32::MAX as usize }));
}

#[test]
fn an_oversized_message_leaves_the_link_usable() {
    let mut encoder = Encoder::new();
    let (over, under) = (line(&"x".repeat(MAX_MESSAGE)), line(&"x".repeat(MAX_MESSAGE - 10)));
    let sent = [&over, &line("a"), &over, &under, &under].map(|message| encoder.push(message).is_ok());
    assert_eq!(sent, [false, true, false, true, true]);
    assert!(decode(&mut Decoder::new(), encoder.pending()) == Ok(vec![line("a"), under.clone(), under]));
}

#[test]
fn a_batch_arrives_whole_or_not_at_all() {
    let (mut encoder, mut decoder, mut bytes) = (Encoder::new(), Decoder::new(), Vec::new());
    encoder.push(&line("a")).unwrap();
    encoder.push(&line("b")).unwrap();
    encoder.write_to(&mut bytes).unwrap();
    let (most, last) = bytes.split_at(bytes.len() - 1);
    assert_eq!(decode(&mut decoder, most), Ok(vec![]));
    assert_eq!(decode(&mut decoder, last), Ok(vec![line("a"), line("b")]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn messages_survive_any_partial_writes(steps in prop::collection::vec((".{0,30}", prop::option::of(0..80usize)), 0..30)) {
        let (mut encoder, mut decoder, mut received) = (Encoder::new(), Decoder::new(), Vec::new());
        for (text, written) in &steps {
            encoder.push(&line(text))?;
            if let Some(written) = written {
                let count = encoder.backlog().min(*written);
                received.extend(decode(&mut decoder, &encoder.pending()[..count])?);
                encoder.advance(count);
            }
        }
        received.extend(decode(&mut decoder, encoder.pending())?);
        prop_assert_eq!(received, steps.iter().map(|(text, _)| line(text)).collect::<Vec<_>>());
    }

    #[test]
    fn a_batch_of_noise_is_an_error_or_whole_messages(noise in prop::collection::vec(0..8u8, 1..40)) {
        let bytes = [preamble(VERSION), (noise.len() as u32).to_le_bytes().into(), noise].concat();
        match decode(&mut Decoder::new(), &bytes) {
            Ok(messages) => prop_assert!(!messages.is_empty()),
            Err(error) => prop_assert!(matches!(error, LinkError::Malformed(_))),
        }
    }
}
