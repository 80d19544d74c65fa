//! Boards, notes and bans. Commands and importers alike change them through these.

use super::World;
use crate::{Ban, Body, Gate, Id, Note, Paper};

impl World {
    fn filed(&self, which: impl Fn(&Paper) -> bool) -> Option<Id> {
        self.contents(Id::WORLD).iter().copied().find(|&id| self.paper(id).is_some_and(&which))
    }

    fn file(&mut self, paper: Paper, holder: Id) -> Id {
        self.create(Body::Paper(Box::new(paper)), holder)
    }

    fn board(&self, name: &str) -> Option<Id> {
        self.filed(|paper| matches!(paper, Paper::Board(board) if board == name))
    }

    /// Oldest first.
    pub fn notes(&self, board: &str) -> impl DoubleEndedIterator<Item = (Id, &Note)> + use<'_> {
        let ids = self.board(board).map_or(&[][..], |board| self.contents(board));
        ids.iter().filter_map(|&id| if let Paper::Note(note) = self.paper(id)? { Some((id, note)) } else { None })
    }

    /// Puts a note after all that are on a board.
    pub fn post_note(&mut self, board: &str, mut note: Note) -> Id {
        if let Some((_, last)) = self.notes(board).next_back() {
            note.posted = note.posted.max(last.posted.saturating_add(1));
        }
        let board = self.board(board).unwrap_or_else(|| self.file(Paper::Board(board.to_owned()), Id::WORLD));
        self.file(Paper::Note(note), board)
    }

    /// Takes a name off every note, so that whoever has it next inherits nothing.
    pub fn disown_notes(&mut self, name: &str) {
        let is_it = |other: &String| other.eq_ignore_ascii_case(name);
        for id in self.tree(Id::WORLD) {
            if matches!(self.paper(id), Some(Paper::Note(note)) if is_it(&note.author) || note.to.iter().any(is_it))
                && let Some(Paper::Note(note)) = self.paper_mut(id)
            {
                let names = note.to.iter_mut().chain([&mut note.author]);
                names.filter(|other| is_it(other)).for_each(|other| other.push_str(" (deleted)"));
            }
        }
    }

    /// None until someone has been kept out.
    pub fn gate(&self) -> Option<&Gate> {
        let gate = |&id: &Id| if let Paper::Gate(gate) = self.paper(id)? { Some(gate) } else { None };
        self.contents(Id::WORLD).iter().find_map(gate)
    }

    pub fn gate_mut(&mut self) -> &mut Gate {
        let id = self.filed(|paper| matches!(paper, Paper::Gate(_)));
        let id = id.unwrap_or_else(|| self.file(Paper::Gate(Gate::default()), Id::WORLD));
        let Some(Paper::Gate(gate)) = self.paper_mut(id) else { unreachable!("it was just found or made") };
        gate
    }

    /// In place of any ban on the same range.
    pub fn add_ban(&mut self, ban: Ban) {
        let bans = &mut self.gate_mut().bans;
        bans.retain(|other| other.range != ban.range);
        bans.push(ban);
    }
}
