//! Styled text as a terminal wants it: CR LF, and ANSI colours that never outlast the text.

use anstyle::{Ansi256Color, Color, RgbColor};
use anstyle_lossy::palette::VGA;
use runehold_session::{Colours, Display};
use runehold_text::{Ink, Text};

const RESET: &str = "\x1b[0m";
/// Bright colours are sent as bold, which every MUD client reads that way.
const SIXTEEN: [&str; 16] = [
    "\x1b[0;30m",
    "\x1b[0;31m",
    "\x1b[0;32m",
    "\x1b[0;33m",
    "\x1b[0;34m",
    "\x1b[0;35m",
    "\x1b[0;36m",
    "\x1b[0;37m",
    "\x1b[1;30m",
    "\x1b[1;31m",
    "\x1b[1;32m",
    "\x1b[1;33m",
    "\x1b[1;34m",
    "\x1b[1;35m",
    "\x1b[1;36m",
    "\x1b[1;37m",
];
const DARK_GREY: u8 = 8;

pub fn paint(text: &Text, display: &Display, depth: Colours, mut send: impl FnMut(&str)) {
    let mut current = Ink::Plain;
    for (ink, run) in text.spans() {
        let ink = shown_as(ink, display, depth);
        for (index, line) in run.split('\n').enumerate() {
            // Each line stands alone, as clients' triggers and scrollback take a line at a time.
            if index > 0 {
                change(&mut current, Ink::Plain, &mut send);
                send("\r\n");
            }
            if !line.is_empty() {
                change(&mut current, ink, &mut send);
                send(line);
            }
        }
    }
    change(&mut current, Ink::Plain, &mut send);
}

fn change(current: &mut Ink, ink: Ink, send: &mut impl FnMut(&str)) {
    if std::mem::replace(current, ink) == ink {
        return;
    }
    match ink {
        Ink::Plain | Ink::Role(_) => send(RESET),
        Ink::Indexed(index @ ..16) => send(SIXTEEN[usize::from(index)]),
        Ink::Indexed(index) => send(&format!("\x1b[0;38;5;{index}m")),
        Ink::Rgb(red, green, blue) => send(&format!("\x1b[0;38;2;{red};{green};{blue}m")),
    }
}

/// The ink that a client is given: never a role.
pub fn shown_as(ink: Ink, display: &Display, depth: Colours) -> Ink {
    let ink = match ink {
        _ if !display.colour || depth == Colours::None => return Ink::Plain,
        Ink::Role(role) => display.palette.iter().find(|(known, _)| *known == role).map_or(Ink::Plain, |&(_, ink)| ink),
        _ => ink,
    };
    let colour = match ink {
        Ink::Plain | Ink::Role(_) => return Ink::Plain,
        Ink::Indexed(..16) => return ink,
        Ink::Indexed(index) => Color::Ansi256(Ansi256Color(index)),
        Ink::Rgb(red, green, blue) => Color::Rgb(RgbColor(red, green, blue)),
    };
    match depth {
        Colours::Rgb => ink,
        Colours::Indexed => Ink::Indexed(anstyle_lossy::color_to_xterm(colour).index()),
        Colours::Sixteen | Colours::None => {
            match Ansi256Color::from_ansi(anstyle_lossy::color_to_ansi(colour, VGA)).index() {
                // A dark colour must not vanish into the background.
                0 => Ink::Indexed(DARK_GREY),
                index => Ink::Indexed(index),
            }
        }
    }
}
