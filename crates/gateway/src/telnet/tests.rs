use super::framing::{DO, DONT};
use super::negotiation::NAWS;
use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zlib_rs::{Inflate, InflateFlush, Status};

/// With its opening offers already written.
fn telnet() -> Telnet {
    let mut telnet = Telnet::new(16, UTF_8);
    sent(&mut telnet);
    telnet
}

fn sent(telnet: &mut Telnet) -> Vec<u8> {
    std::mem::take(telnet.output())
}

fn feed(telnet: &mut Telnet, input: &[u8]) -> Vec<Heard> {
    learn(telnet, input, &mut Abilities::default())
}

fn learn(telnet: &mut Telnet, mut input: &[u8], abilities: &mut Abilities) -> Vec<Heard> {
    std::iter::from_fn(|| telnet.receive(&mut input, abilities)).collect()
}

fn lines(input: &[u8]) -> Vec<String> {
    let text = |typed| if let Heard::Line(line) = typed { line } else { "(too long)".into() };
    feed(&mut telnet(), input).into_iter().map(text).collect()
}

#[test]
fn each_kind_of_line_end_is_one_enter() {
    assert_eq!(lines(b"a\r\nb\r\0c\nd\re\n\rf\r\n\r\n\n\n"), ["a", "b", "c", "d", "e", "f", "", "", ""]);
    assert_eq!(lines(b"a\n\r\nb\r\rc\r\xff\xf1\n"), ["a", "", "b", "", "c"]);
}

#[test]
fn erasing_takes_whole_characters() {
    assert_eq!(lines("\x08a火\x08bc\x7f\n".as_bytes()), ["ab"]);
    assert_eq!(lines(b"no\x15ab\xff\xf7\nno\xff\xf8yes\n"), ["a", "yes"]);
}

#[test]
fn erasing_takes_whole_characters_of_other_encodings() {
    // The second of these two characters ends in a byte that is also a letter.
    let heard = feed(&mut Telnet::new(16, encoding_rs::GBK), b"a\xbb\xf0\x81\x41\x08b\x08\n");
    assert_eq!(heard, [Heard::Line("a火".into())]);
}

#[test]
fn controls_and_escape_sequences_are_removed() {
    assert_eq!(lines(b"a\x1b[1;31mb\x1bOAc\x1b]0;title\x07d\x1b(Be\x1bPq\x1b\\f\x07\tg\xc2\x9b\n"), ["abcdef g"]);
    assert_eq!(lines(b"a\x1b]endless\nb\x1b[\nc\n"), ["a", "b", "c"]);
    assert_eq!(lines(b"\xff\xf6look\na\xff\xffb\n"), ["look", "a\u{fffd}b"]);
}

#[test]
fn a_long_line_is_refused_whole_and_once() {
    assert_eq!(
        lines(b"sixteen bytes ok\nseventeen bytes, and so on and so forth\nnext\n"),
        ["sixteen bytes ok", "(too long)", "next"]
    );
}

#[test]
fn an_endless_subnegotiation_is_ignored() {
    let input = [&[IAC, SB, NAWS][..], &[b'x'; 100_000], &[IAC, SE], b"a\n", &[IAC, SB, 24, IAC, 241], b"b\n"].concat();
    assert_eq!(lines(&input), ["a", "b"]);
}

#[test]
fn the_window_size_gives_the_width() {
    let (mut telnet, mut abilities) = (telnet(), Abilities::default());
    for (size, width) in [(&[0, IAC, IAC][..], Some(255)), (&[0, 0], None), (&[0, 1], Some(20)), (&[1, 0], Some(256))] {
        learn(&mut telnet, &[&[IAC, SB, NAWS], size, &[0, 24, IAC, SE]].concat(), &mut abilities);
        assert_eq!(abilities.width, width);
    }
    learn(&mut telnet, &[IAC, WONT, NAWS], &mut abilities);
    assert_eq!(abilities.width, None);
}

#[test]
fn other_options_are_refused() {
    let mut telnet = telnet();
    feed(&mut telnet, &[IAC, DO, 3, IAC, WILL, 39, IAC, DO, ECHO, IAC, DONT, 201, IAC, WONT, 39]);
    assert_eq!(sent(&mut telnet), [IAC, WONT, 3, IAC, DONT, 39, IAC, WONT, ECHO]);
}

#[test]
fn prompts_are_marked_as_agreed() {
    let mut telnet = telnet();
    telnet.mark_prompt();
    for verb in [DO, DONT] {
        feed(&mut telnet, &[IAC, verb, EOR]);
        telnet.mark_prompt();
    }
    assert_eq!(sent(&mut telnet), [IAC, GO_AHEAD, IAC, END_OF_RECORD, IAC, WONT, EOR, IAC, GO_AHEAD]);
}

#[test]
fn a_client_that_never_answers_gets_its_echo_back() {
    let mut telnet = telnet();
    [true, true, false, false].into_iter().for_each(|hidden| telnet.hide_typing(hidden));
    assert_eq!(sent(&mut telnet), [IAC, WILL, ECHO, IAC, WONT, ECHO]);
}

fn noise() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] = &[
        b"look",
        b"\r",
        b"\n",
        b"\0",
        b"\x08",
        b"\x1b[",
        "火".as_bytes(),
        &[IAC],
        &[IAC, DO],
        &[IAC, WILL],
        &[IAC, DONT],
        &[ECHO],
        &[EOR],
        &[IAC, SB, NAWS, 0, 90, 0],
        &[IAC, SE],
        &[IAC, DO, GMCP, IAC, SB, GMCP],
        &[IAC, DO, MSDP, IAC, SB, MSDP, 1],
        &[IAC, DO, 42, IAC, SB, 42, 1],
        &[IAC, WILL, 24, IAC, SB, 24, 0],
        &[86],
        b"LIST\x02LISTS",
    ];
    let known = prop::sample::select(pieces.iter().map(|piece| piece.to_vec()).collect::<Vec<_>>());
    let piece = prop_oneof![4 => known, 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..80).prop_map(|pieces| pieces.concat())
}

/// Text that repeats, or bytes that only grow when compressed.
fn batch() -> impl Strategy<Value = Vec<u8>> {
    let text = (0..1500usize).prop_map(|count| format!("You hit {count} rats. ").repeat(count % 7 * count / 6).into());
    prop_oneof![text, prop::collection::vec(144..=255u8, 0..20), prop::collection::vec(144..=255u8, 0..3000)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_split_gives_the_same_events(input in noise(), sizes in prop::collection::vec(1..9usize, 1..20)) {
        let (mut whole, mut split) = (telnet(), telnet());
        let (mut whole_learnt, mut split_learnt) = Default::default();
        let (mut rest, mut events) = (&input[..], Vec::new());
        for &size in sizes.iter().cycle().take(input.len()) {
            let (packet, later) = rest.split_at(size.min(rest.len()));
            events.extend(learn(&mut split, packet, &mut split_learnt));
            rest = later;
        }
        prop_assert_eq!(events, learn(&mut whole, &input, &mut whole_learnt));
        prop_assert_eq!((sent(&mut split), split_learnt), (sent(&mut whole), whole_learnt));
    }

    #[test]
    fn no_line_holds_a_control_character(input in noise()) {
        prop_assert!(!lines(&input).concat().contains(char::is_control));
    }

    /// Each step is a change of echo, or the client's late answer to all that it has been sent.
    #[test]
    fn a_client_that_answers_everything_does_not_loop(
        opening in prop::collection::btree_map(0..40u8, WILL..=DONT, 0..8),
        steps in prop::collection::vec(any::<Option<bool>>(), 0..20),
        agreeable: bool,
    ) {
        let mut telnet = Telnet::new(16, UTF_8);
        let answer = |telnet: &mut Telnet| {
            // Compression would hide the commands from this client.
            let is_command = |bytes: &&[u8]| matches!(bytes, [IAC, WILL..=DONT, option] if *option != 86);
            for command in sent(telnet).windows(3).filter(is_command) {
                let (yes, no) = if matches!(command[1], WILL | WONT) { (DO, DONT) } else { (WILL, WONT) };
                feed(telnet, &[IAC, if agreeable && matches!(command[1], WILL | DO) { yes } else { no }, command[2]]);
            }
        };
        for (option, verb) in opening {
            feed(&mut telnet, &[IAC, verb, option]);
        }
        for step in steps.into_iter().chain([None; 3]) {
            match step {
                Some(hidden) => telnet.hide_typing(hidden),
                None => answer(&mut telnet),
            }
        }
        prop_assert_eq!(sent(&mut telnet), b"");
    }

    /// Two clients take turns with the one compressor.
    #[test]
    fn each_compressed_batch_can_be_read_at_once(batches in prop::collection::vec((0..2usize, batch()), 0..12)) {
        let mut clients = [(); 2].map(|()| {
            let mut output = Vec::new();
            (Compression::start(&mut output), output, Inflate::new(true, 15))
        });
        let mut read = vec![0; 40_000];
        for (turn, batch) in batches {
            let (compression, output, inflate) = &mut clients[turn];
            compression.batch.clone_from(&batch);
            compression.flush(output);
            let before = inflate.total_out();
            inflate.decompress(&std::mem::take(output), &mut read, InflateFlush::SyncFlush).unwrap();
            prop_assert!(read[..(inflate.total_out() - before) as usize] == batch);
        }
        for (compression, mut output, mut inflate) in clients {
            compression.finish(&mut output);
            prop_assert_eq!(inflate.decompress(&output, &mut read, InflateFlush::Finish), Ok(Status::StreamEnd));
        }
    }
}
