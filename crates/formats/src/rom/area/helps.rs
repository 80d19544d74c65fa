//! The sections that are all text: helps, socials and mobprogs.

use super::{Reader, begins_record, record::Shape};
use crate::diagnostic::shorten;
use crate::rom::Fault;
use runehold_world::template::{Help, Mobprog, Social};
use runehold_world::{Rank, Ruleset, Vnum};

impl Reader<'_> {
    pub(super) fn helps(&mut self) {
        // To some forks, this is one text about the area.
        if self.cursor.peek().is_some_and(char::is_alphabetic) {
            let start = self.cursor.offset();
            self.skip_from(start, |line| line.strip_suffix('~').is_some_and(begins_help));
            self.warn_once("bare help", start, "this help has no level and no keywords, and is kept as extra data");
            self.keep_in_area("help", &self.file.text()[start..self.cursor.offset()]);
            if self.cursor.peek().is_none_or(|next| next == '#') {
                return;
            }
        }
        while self.section_goes_on("0 $~") {
            let start = self.cursor.offset();
            self.shape = Shape::default();
            match self.help() {
                Ok(Some(help)) => self.draft.area.help.push(help),
                Ok(None) => return,
                Err(fault) => {
                    self.shape = Shape::default();
                    self.abandon("this help", fault, start, |line| line.strip_suffix('~').is_some_and(begins_help));
                }
            }
        }
    }

    fn help(&mut self) -> Result<Option<Help>, Fault> {
        let start = self.cursor.offset();
        let level: i32 = self.cursor.number("the help's level")?;
        if self.cursor.peek() == Some('$') {
            return self.one_line("the `0 $~` after the last help").map(|_| None);
        }
        let keywords = self.text("the help's keywords")?;
        let text = self.text("the help's text")?;
        let next_is_help = self.cursor.clone().number::<i32>("a level").is_ok();
        if !next_is_help && text.rsplit('\n').next().is_some_and(begins_help) {
            return Err(Fault::new(start, "a `~` is missing from it, so it runs on into the next help"));
        }
        // Level -1 is level 0 without a title, -2 is level 1, and so on.
        let (untitled, level) = (level < 0, if level < 0 { !level } else { level });
        let (level, rank) =
            if level > self.rules.levels.top { (0, rank_for(self.rules, level)) } else { (level, Rank::PLAYER) };
        // A full stop at the start only shields the white space after it.
        let text = text.strip_prefix('.').unwrap_or(text).to_owned();
        Ok(Some(Help { keywords: keywords.trim_end().to_owned(), level, rank, untitled, text }))
    }

    pub(super) fn socials(&mut self) {
        while self.section_goes_on("#0") {
            let (start, name) = (self.cursor.offset(), self.cursor.peek_word());
            self.cursor.rest_of_line();
            match name {
                "#0" => return,
                // ROM needs no `#` after a social with all its lines, but builders write one.
                "#" => {}
                _ => match self.social_lines() {
                    Some([alone, alone_others, at, at_others, at_target, not_found, at_self, at_self_others]) => {
                        let name = name.to_owned();
                        let social = Social {
                            name,
                            alone,
                            alone_others,
                            at,
                            at_others,
                            at_target,
                            not_found,
                            at_self,
                            at_self_others,
                        };
                        self.draft.area.social.push(social);
                    }
                    None => {
                        let message = format!("the social `{}` is left out: the file ends in it", shorten(name, 40));
                        self.error(start, message);
                        self.truncated = true;
                    }
                },
            }
        }
    }

    fn social_lines(&mut self) -> Option<[String; 8]> {
        let mut lines: [String; 8] = Default::default();
        for line in &mut lines {
            let word = self.cursor.peek_word();
            if word == "#0" || self.is_heading(word) {
                break;
            }
            match self.cursor.rest_of_line().trim_end() {
                "#" => break,
                "$" => {}
                text => text.clone_into(line),
            }
        }
        self.cursor.peek().map(|_| lines)
    }

    pub(super) fn mobprog(&mut self, vnum: Vnum) -> Result<Mobprog, Fault> {
        let (start, code) = (self.cursor.next_offset(), self.text("the code")?);
        if code.lines().any(|line| begins_record(line.trim())) {
            return Err(Fault::new(start, "no `~` ends the code"));
        }
        Ok(Mobprog { vnum, code: code.to_owned(), ..Mobprog::default() })
    }
}

/// A level and then keywords, without their `~`.
fn begins_help(line: &str) -> bool {
    line.trim().split_once([' ', '\t']).is_some_and(|(level, _)| level.parse::<i32>().is_ok())
}

/// The least rank all of whose holders had this level in ROM, or else the highest.
fn rank_for(rules: &Ruleset, level: i32) -> Rank {
    let enough = rules.rank.iter().find(|(_, rule)| rule.rom_level.is_some_and(|least| least >= level));
    enough.or(rules.rank.last()).map_or(Rank::BUILDER, |(&rank, _)| rank)
}
